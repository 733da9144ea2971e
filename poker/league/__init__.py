"""What a league needs: the scoring of its events, and its results sheets."""
