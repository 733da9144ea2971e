"""Extends Django's PostgreSQL backend."""
