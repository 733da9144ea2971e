"""Tells whom each line of a correction's summary is about.

A summary is stored as sentences, with each player's name of that day. The snapshots beside it have
the ids, and say what must follow the name.
"""

from collections import defaultdict
from typing import NamedTuple

from club.leagues.models import Correction
from club.leagues.services.snapshots import describe_results


class Named(NamedTuple):
    player_id: str
    name: str


def players_by_line(correction: Correction) -> dict[int, Named]:
    """Return the player of each line that is surely about one, by the line's index."""
    changes = [each for each in correction.changes.all() if each.event_id]
    players, lines = defaultdict(list), defaultdict(list)
    for change in sorted(changes, key=lambda each: each.pk):
        for player_id, ending in describe_results(change.before, change.after):
            players[ending].append(player_id)
    days = {change.after["date"] for change in changes}
    for index, line in enumerate(correction.summary):
        day, _, rest = line.partition(": ")
        words = (rest if day in days else line).split(" ")
        for cut in range(1, len(words)):
            if (ending := " ".join(words[cut:])) in players:
                lines[ending].append((index, " ".join(words[:cut])))
                break
    # Lines that end alike are in the order of their players.
    return {
        index: Named(player_id, name)
        for ending, own in lines.items()
        if len(own) == len(players[ending])
        for (index, name), player_id in zip(own, players[ending], strict=True)
    }
