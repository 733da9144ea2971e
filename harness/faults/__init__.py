"""Harms a running site in seeded rounds, and checks that it loses nothing."""
