"""Auditing a recorded hand: whether it kept the rules, and paid what its source claims."""

from typing import TYPE_CHECKING

from poker.old_names import forward_from

if not TYPE_CHECKING:  # type checkers would take any name for one of the old ones
    __getattr__ = forward_from(__name__)
