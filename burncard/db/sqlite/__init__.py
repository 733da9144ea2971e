"""Extends Django's SQLite backend."""
