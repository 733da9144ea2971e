"""Reads and writes PokerStars' hand histories, and reads its tournament summaries."""
