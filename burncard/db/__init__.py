"""Holds the database backends, migrating and bulk loading, which rest on Django's internals."""
