"""What a tournament table knows of its whole tournament, which may have other tables too."""

from collections.abc import Callable, Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from club.tables.models import LedgerEntry, Movement, Sitting, Table


class Tournament(NamedTuple):
    """The tables of one tournament, and how many players are still in it."""

    table_ids: Collection[UUID]
    players_left: int
    """At most 1 once the tournament is over."""


Source = Callable[[Table], Tournament | None]
_sources: list[Source] = []


def tournament_source(source: Source) -> Source:
    """Register a function that gives a table's tournament, or None if it knows of none."""
    _sources.append(source)
    return source


def tournament_of(table: Table) -> Tournament:
    """Return the league's event in which a table plays, or else the table as its own tournament."""
    for source in _sources:
        if found := source(table):
            return found._replace(table_ids={table.pk, *found.table_ids})
    latest = {each.player.current_id: each for each in _sittings_at([table.pk])}
    return Tournament([table.pk], sum(chips_of(each) > 0 for each in latest.values()))


def sitting_with_chips(tournament: Tournament, player_id: UUID) -> Sitting | None:
    """Return the seat in which a player has chips now, at any of a tournament's tables."""
    seated = _sittings_at(tournament.table_ids).filter(left_at=None, stack__gt=0)
    return next((each for each in seated if each.player.current_id == player_id), None)


def last_sitting(tournament: Tournament, player_id: UUID) -> Sitting | None:
    """Return a player's latest sitting in a tournament, at a table where play has begun."""
    played = _sittings_at(tournament.table_ids).filter(table__current__isnull=False)
    return next((each for each in played.reverse() if each.player.current_id == player_id), None)


def chips_of(sitting: Sitting) -> int:
    """Return the stack of a sitting that `last_sitting` gave, or the chips with which it ended."""
    return sitting.stack - (getattr(sitting, "cash_out", None) or 0)


def _sittings_at(table_ids: Collection[UUID]) -> QuerySet[Sitting]:
    cash_outs = LedgerEntry.objects.filter(sitting=OuterRef("pk"), kind=Movement.CASH_OUT)
    return (
        Sitting.objects.filter(table__in=table_ids)
        .annotate(cash_out=Subquery(cash_outs.values("amount")[:1]))
        .select_related("player")
        .order_by("sat_at")
    )
