"""The demo club, and the made-up games that fill it. `games` and `styles` need no Django."""
