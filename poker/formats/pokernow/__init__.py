"""PokerNow: its CSV log, its JSON export and its ledger."""
