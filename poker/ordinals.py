"""Places as people write them, for standings and for the hand histories that name a finish."""


def ordinal(place: int) -> str:
    """Write a place as `1st`, `12th` or `23rd`."""
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"
