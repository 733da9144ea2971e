"""PokerStars' layout: hand histories in and out, and tournament summaries in."""
