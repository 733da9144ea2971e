"""How a tournament is run: its structure, clock, seats and prizes (R28, R36 to R40)."""
