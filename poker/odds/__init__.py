"""The chances of hands: equity, outs, and ranges of starting hands."""
