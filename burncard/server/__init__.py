"""Holds the web server, and all that stands between a connection and a view."""
