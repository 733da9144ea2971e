"""What a tournament table knows of its whole tournament, which may have other tables too."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from club.hands.models import HandStatus
from club.tables.models import LedgerEntry, Movement, Sitting, Table
from club.tables.signals import EliminatedPlayer, PlayersEliminated
from poker.engine.hand import Hand
from poker.history.playback import last_state
from poker.league.scoring.places import places_by
from poker.league.tournament.structure import Level
from poker.table.outcome import knockouts


class Tournament(NamedTuple):
    """The tables of one tournament, and how many players are still in it."""

    table_ids: Collection[UUID]
    players_left: int
    """At most 1 once the tournament is over."""
    level: Level | None = None
    """The blinds that its clock gives a hand dealt now."""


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


def eliminated_in(finished: Hand, dealt_in: Iterable[Sitting]) -> list[EliminatedPlayer]:
    """Return who lost their last chip in a hand, the lowest finisher first."""
    players = {sitting.seat: sitting.player_id for sitting in dealt_in}
    return [
        EliminatedPlayer(players[each.seat], each.stack, tuple(players[seat] for seat in each.by))
        for each in knockouts(finished)
    ]


def past_eliminations(table: Table) -> Iterator[PlayersEliminated]:
    """Yield what was announced for each of a table's finished hands that put somebody out."""
    sittings = table.sittings.in_bulk()
    finished = table.hands.filter(
        hand__status__in=(HandStatus.COMPLETE, HandStatus.SETTLED), hand__highlight=False
    )
    for live in finished.select_related("hand").order_by("number").iterator():
        dealt_in = [sittings[pk] for pk in live.sitting_ids()]
        if out := eliminated_in(last_state(live.hand.public_record()), dealt_in):
            yield PlayersEliminated(table=table, hand=live.hand, eliminations=out)


def places_at(table: Table) -> dict[UUID, int]:
    """Return each player's place so far by one table's hands alone, by player id (R27)."""
    latest = {each.player.current_id: each for each in _sittings_at([table.pk])}
    out = {each.pk: player for player, each in latest.items() if not chips_of(each)}
    ends: dict[UUID, tuple[int, int]] = {}
    for live in (
        table.hands.exclude(booked={})
        .only("table", "number", "occupants", "booked")
        .order_by("-number")
    ):
        for seat, lost in live.booked.items():
            if player := out.pop(UUID(live.occupants[seat][0]), None):
                ends[player] = live.number, -lost
    still_in = max(ends.values(), default=(0, 0))[0] + 1, 0
    return places_by({player: ends.get(player, still_in) for player in latest})


def _sittings_at(table_ids: Collection[UUID]) -> QuerySet[Sitting]:
    cash_outs = LedgerEntry.objects.filter(sitting=OuterRef("pk"), kind=Movement.CASH_OUT)
    return (
        Sitting.objects.filter(table__in=table_ids)
        .annotate(cash_out=Subquery(cash_outs.values("amount")[:1]))
        .select_related("player")
        .order_by("sat_at")
    )
