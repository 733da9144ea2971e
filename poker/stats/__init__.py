"""Player statistics: what one hand adds to them, and what their sums mean."""

from poker.stats.counting import count, hand_flags
from poker.stats.flags import RUN_OUT
from poker.stats.holdings import holdings

__all__ = ["RUN_OUT", "count", "hand_flags", "holdings"]
