"""Gives people a copy of their data, and takes a player, or their names, out of a club."""
