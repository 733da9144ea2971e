"""What a person may ask of a club: a copy of their data, and to be named no more."""
