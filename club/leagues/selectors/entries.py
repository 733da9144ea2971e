"""Reads how an entrant stands in a dealt tournament, without replaying its log."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple
from uuid import UUID

from club.common.caller import Caller
from club.hands.models import HandStatus
from club.leagues.models import Event, Play, Status
from club.leagues.selectors.clock import BlindClock, clock_of
from club.leagues.stored import read_structure
from club.tables.models import Entrant, Sitting, Table


class EntrySeat(NamedTuple):
    """Where an entrant sits, if they do, and how they have finished."""

    table: UUID | None = None
    seat: int | None = None
    place: int | None = None
    """None until it is final."""
    place_so_far: int | None = None
    """None while they are in. A later entry, or another loser hand for hand, can change it."""


class EntryStanding(NamedTuple):
    """A dealt tournament as one who plays in it, or watches it, needs to know it."""

    event: Event
    seat: EntrySeat
    is_entered: bool
    may_re_enter: bool
    players_left: int
    clock: BlindClock | None
    is_hand_for_hand: bool
    tables: list[UUID]
    """The open ones, by number."""


def dealt_event_of(table: Table) -> Event | None:
    """Return the dealt tournament that opened a table, if one did."""
    if not (table.is_dealt and table.event_id):
        return None
    return Event.objects.defer("log").filter(pk=table.event_id, play=Play.DEALT).first()


def own_entrant(caller: Caller, event: Event) -> Entrant | None:
    """Return the entrant of the caller's token, or the latest that they entered personally."""
    entrants = Entrant.objects.filter(event_id=event.pk).order_by("entered_at")
    if caller.sitting_id:
        return entrants.filter(pk=caller.sitting_id).first()
    return (
        entrants.filter(is_personal=True, host__user=caller.user_id).last()
        if caller.user_id
        else None
    )


def seats_of(event: Event, entrants: Collection[Entrant]) -> dict[UUID, EntrySeat]:
    """Return how each of these entrants stands, by their id, in a few queries."""
    results = event.results.filter(player__in=[each.player_id for each in entrants])
    places = dict(results.values_list("player", "place")) if event.status != Status.REMOVED else {}
    sittings = Sitting.objects.seated().filter(entrant__in=entrants)
    seats = {
        pk: (table, seat) for pk, table, seat in sittings.values_list("entrant", "table", "seat")
    }
    is_final = cache(lambda: not (takes_re_entries(event) or is_round_in_play(event)))

    def seat_of(entrant: Entrant) -> EntrySeat:
        place = places.get(entrant.player_id)
        # While an event runs, all who are still in share first place.
        if place == 1 and event.is_running:
            return EntrySeat(*seats.get(entrant.pk, ()))
        return EntrySeat(
            place=place if not event.is_running or is_final() else None, place_so_far=place
        )

    return {entrant.pk: seat_of(entrant) for entrant in entrants}


def standing_of(caller: Caller, event: Event) -> EntryStanding:
    entrant, clock = own_entrant(caller, event), clock_of(event)
    seat = seats_of(event, [entrant])[entrant.pk] if entrant else EntrySeat()
    links = event.tables.filter(table__is_directed=True).order_by("number")
    return EntryStanding(
        event,
        seat,
        is_entered=entrant is not None,
        may_re_enter=bool(entrant and seat.place_so_far and _has_a_re_entry(event, entrant)),
        players_left=event.results.filter(place=1).count(),
        clock=clock,
        is_hand_for_hand=event.needs_conducting and is_round_in_play(event),
        tables=list(links.values_list("table", flat=True)),
    )


def takes_re_entries(event: Event) -> bool:
    """Say whether those who are out may come back by themselves: until a level that was set."""
    structure, clock = read_structure(event.structure), clock_of(event)
    if not (event.is_running and clock and structure.entries_close_after):
        return False
    return structure.takes_entries(clock.reading.level)


def _has_a_re_entry(event: Event, entrant: Entrant) -> bool:
    most = read_structure(event.structure).max_re_entries
    used_up = most is not None and event.results.filter(player=entrant.player_id, entries__gt=most)
    return takes_re_entries(event) and not used_up


def is_round_in_play(event: Event) -> bool:
    """Say whether any table is playing a hand of hand-for-hand play (R39)."""
    playing = Table.objects.filter(link__event=event, current__hand__status=HandStatus.PLAYING)
    return playing.filter(current__round__gt=0).exists()
