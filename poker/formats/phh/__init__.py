"""Reads and writes the Poker Hand History format: TOML, in `.phh` and `.phhs` files."""
