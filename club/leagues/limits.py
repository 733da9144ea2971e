"""Bounds that the pages' forms and the API share."""

from typing import Final

from poker.engine.amounts import WHOLE

MAX_COUNT: Final = 10_000
"""The most nights, qualifiers, knockouts, rebuys, or chips of one colour."""
MAX_LISTED: Final = 1_000
"""The most results or players in one request, or places in a table of points."""
MAX_SAVED_STRUCTURES: Final = 50
MAX_WEEKS: Final = 52
"""The most weeks that are planned at once."""
MAX_MULTIPLIER: Final = 100 * WHOLE
MAX_NUMBER: Final = 2**31 - 1
MAX_PREVIEW_FIELD: Final = 1_000
