"""Finds the players that a request names, by id or by name."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from club.common.errors import NotFound
from club.leagues.selectors.people import people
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
    """An id for each name or id. One who is among `stored` keeps that id, whatever was merged."""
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
    """One id for each person, so that an event still makes sense if a merge is undone."""
    ids = {person.id: pk for pk, person in people(stored).items()}
    return [ids.setdefault(str(player.current_id), str(player.pk)) for player in players]


def _as_id(text: str) -> UUID | None:
    try:
        return UUID(text) if len(text) == 36 else None
    except ValueError:
        return None
