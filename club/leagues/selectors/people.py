"""Names for the player ids that results, logs and stored standings hold."""

from collections.abc import Iterable
from typing import NamedTuple

from club.members.models import Player


class Person(NamedTuple):
    id: str
    name: str


def people(ids: Iterable[str | None]) -> dict[str, Person]:
    """Who each stored id stands for today."""
    rows = Player.objects.filter(pk__in=set(filter(None, ids))).values_list(
        "pk", "name", "merged_into", "merged_into__name"
    )
    return {str(pk): Person(str(into or pk), other or name) for pk, name, into, other in rows}


def own_names(ids: Iterable[str]) -> dict[str, str]:
    """Each id's own name: a closed season shows a player who was merged afterwards as before."""
    rows = Player.objects.filter(pk__in=set(ids)).values_list("pk", "name")
    return {str(pk): name for pk, name in rows}
