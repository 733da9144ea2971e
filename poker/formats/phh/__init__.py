"""The Poker Hand History format: TOML, one hand to a `.phh` file or a table to a `.phhs` file."""
