"""The drawn table and the pages built on it. It knows no rules."""
