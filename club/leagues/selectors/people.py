"""Looks up names for the player ids that results, logs and stored standings hold."""

from collections.abc import Iterable
from typing import NamedTuple

from club.members.models import Player


class Person(NamedTuple):
    """A player's id and name, after any merge."""

    id: str
    name: str


def people(ids: Iterable[str | None]) -> dict[str, Person]:
    """Map each stored player id to the person whom it stands for, after any merge."""
    rows = Player.objects.filter(pk__in=set(filter(None, ids))).values_list(
        "pk", "name", "merged_into", "merged_into__name"
    )
    return {str(pk): Person(str(into or pk), other or name) for pk, name, into, other in rows}


def own_names(ids: Iterable[str]) -> dict[str, str]:
    """Map each player id to its own name, ignoring merges, as a closed season must."""
    rows = Player.objects.filter(pk__in=set(ids)).values_list("pk", "name")
    return {str(pk): name for pk, name in rows}
