"""Finds the players that a request names, by id or by name."""

from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from club.common.errors import NotFound
from club.leagues.selectors.people import Person, people
from club.members.models import Club, Player
from club.members.services.players import find_players, players_named


def player_ids(
    *,
    club: Club,
    named: Sequence[str],
    field: str,
    create: bool = True,
    stored: Iterable[str] = (),
) -> list[str]:
    """Return a player id for each name or id in `named`. With `create`, a new name adds a player.

    A person who is among the `stored` ids keeps that id, whatever has been merged since.
    """
    by_id = {each: pk for each in named if (pk := _as_id(each))}
    names = [each for each in named if each not in by_id]
    with_ids = Player.objects.filter(club=club).in_bulk(by_id.values())
    found = {each: with_ids[pk] for each, pk in by_id.items() if pk in with_ids}
    if names and create:
        found |= players_named(club=club, names=names, field=field)
    elif names:
        found |= find_players(club=club, names=names)
    for each in named:
        if each not in found:
            raise NotFound(f"The club has no player {each}.", code="unknown_player", field=field)
    return ids_as_stored([found[each] for each in named], stored)


def ids_as_stored(players: Sequence[Player], stored: Iterable[str]) -> list[str]:
    """Return one id for each person, preferring the id that is among `stored`.

    An event that keeps its ids still makes sense after a merge is undone.
    """
    return ids_among(players, people(stored))


def ids_among(players: Sequence[Player], stored: Mapping[str, Person]) -> list[str]:
    """Do as `ids_as_stored`, for stored ids whose persons are known already."""
    ids = {person.id: pk for pk, person in stored.items()}
    return [ids.setdefault(str(player.current_id), str(player.pk)) for player in players]


def _as_id(text: str) -> UUID | None:
    try:
        return UUID(text) if len(text) == 36 else None
    except ValueError:
        return None
