"""What belongs to one person: taking a copy of it, and taking their name out of the book."""
