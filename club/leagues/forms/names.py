"""Matches the names that are typed into a form with the club's players."""

from collections.abc import Sequence
from itertools import islice

from django import forms

from club.common.text import name_key
from club.leagues.limits import MAX_LISTED
from club.leagues.selectors.events import ResultLine
from club.leagues.selectors.people import Labels
from club.members.models import Club
from poker.league.scoring.typed_order import read_order


class TypedNames:
    """Reads the names of one form, and collects in `new` those that would add a player."""

    def __init__(self, club: Club, labels: Labels, lines: Sequence[ResultLine]) -> None:
        self.new: list[str] = []
        names = {str(pk): name for pk, name in club.players.values_list("pk", "name")}
        self._known = set(map(name_key, names.values()))
        self._labelled = {
            name_key(label): str(pk)
            for pk in club.players.current().values_list("pk", flat=True)
            if name_key(label := labels.get(pk, "")) not in self._known and label
        }
        self._playing: dict[str, list[str]] = {}
        for line in lines:
            self._playing.setdefault(names[line.person.id], []).append(line.placing.player)

    def order(self, text: str) -> list[tuple[str, int]]:
        """Return each player in a typed list, as `player` gives them, with their place."""
        listed = list(islice(read_order(text, self._is_known), MAX_LISTED + 1))
        if len(listed) > MAX_LISTED:
            raise forms.ValidationError(f"List at most {MAX_LISTED:,} players.")
        return [(self.player(name), place) for name, place in listed]

    def player(self, name: str) -> str:
        """Return the name, or an id where the name alone might mean a namesake."""
        if self._playing.get(name):
            return self._playing[name].pop(0)
        if not self._is_known(name):
            self._known.add(name_key(name))
            self.new.append(name)
        return self._labelled.get(name_key(name), name)

    def _is_known(self, name: str) -> bool:
        key = name_key(name)
        return key in self._known or key in self._labelled
