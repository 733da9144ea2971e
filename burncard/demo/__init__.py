"""Makes the demo club and the games that fill it. `games` and `styles` need no Django."""
