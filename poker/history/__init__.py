"""A hand as a record: its shape, its verdict, its stored and written forms, and its playback."""
