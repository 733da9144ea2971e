"""The game, in pure Python: no Django, no files, no clock, and no randomness it is not handed."""

from poker import old_names

old_names.install()
