"""Looks up names for the player ids that results, logs and stored standings hold."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias
from uuid import UUID

from club.members.models import Player

Labels: TypeAlias = Mapping[UUID, str]
"""What `player_labels` gives: for pages, the names that tell namesakes apart."""


class Person(NamedTuple):
    """A player's id and name, after any merge."""

    id: str
    name: str


class People(dict[str, Person]):
    """Persons by stored id. An event's log and the snapshots may outlive a player."""

    def __missing__(self, player: str) -> Person:
        return Person(player, "A deleted player")


def people(ids: Iterable[str | None], labels: Labels | None = None) -> People:
    """Map each stored player id to the person whom it stands for, after any merge."""
    rows = Player.objects.filter(pk__in=set(filter(None, ids))).values_list(
        "pk", "name", "merged_into", "merged_into__name"
    )
    labels = labels or {}
    return People(
        (str(pk), Person(str(into or pk), labels.get(pk) or other or name))
        for pk, name, into, other in rows
    )


def own_names(ids: Iterable[str]) -> dict[str, str]:
    """Map each player id to its own name, ignoring merges, as a closed season must."""
    rows = Player.objects.filter(pk__in=set(ids)).values_list("pk", "name")
    return {str(pk): name for pk, name in rows}
