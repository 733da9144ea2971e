"""Gives people a copy of their data, and takes a player's names out of a club."""
