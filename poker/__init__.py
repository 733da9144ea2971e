"""The game. Pure Python: no Django, no files, no clock, no randomness it is not handed."""
