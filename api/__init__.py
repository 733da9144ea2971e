"""The REST API. It decides nothing."""
