"""Saves every club of a server in one file, which either database can load."""
