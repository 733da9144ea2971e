"""The deck, the ranking of hands, and their names in words."""

from typing import TYPE_CHECKING

from poker.old_names import forward_from

if not TYPE_CHECKING:  # type checkers would take any name for one of the old ones
    __getattr__ = forward_from(__name__)
