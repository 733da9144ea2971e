"""Reads PokerNow's CSV log, its JSON export and its ledger."""
