"""Turns uploaded files into stored hands.

`pipeline` runs the steps: `originals` keeps the files, and `prepare` audits their hands and gives
each its `hand_row`. Under the club's lock, `matching` finds those that the club has, and `storing`
writes the rows of `row_builder` and the `notes`.
"""
