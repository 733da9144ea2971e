"""Turns uploaded files into stored hands.

`pipeline` runs the steps: `originals` keeps the files, `prepare` audits their hands, `matching`
finds those that the club has, and `storing` writes the rows of `row_builder` and the `notes`.
"""
