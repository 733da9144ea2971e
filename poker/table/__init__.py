"""Running a table from hand to hand: seating, blinds, dealing, scorekeeping and knockouts."""
