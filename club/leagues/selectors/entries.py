"""Reads how an entrant stands in a dealt tournament, without replaying its log."""

from typing import NamedTuple
from uuid import UUID

from club.common.caller import Caller
from club.hands.models import HandStatus
from club.leagues.models import Event, Status
from club.leagues.selectors.clock import clock_of
from club.leagues.stored import read_structure
from club.tables.models import Entrant, Table


class EntrySeat(NamedTuple):
    """Where an entrant sits, if they do, and how they have finished."""

    table: UUID | None = None
    seat: int | None = None
    place: int | None = None
    """None until it is final."""
    place_so_far: int | None = None
    """None while they are in. A later entry, or a loser of the same hand for hand, can change it."""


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


def seat_of(entrant: Entrant, event: Event) -> EntrySeat:
    place = event.results.filter(player=entrant.player_id).values_list("place", flat=True).first()
    if event.status == Status.FINISHED:
        return EntrySeat(place=place, place_so_far=place)
    if not event.is_running or place is None:
        return EntrySeat()
    # While an event runs, all who are still in share first place.
    if place == 1:
        return EntrySeat(*entrant.sittings.seated().values_list("table", "seat").first() or ())
    is_final = not (takes_re_entries(event) or is_round_in_play(event))
    return EntrySeat(place=place if is_final else None, place_so_far=place)


def takes_re_entries(event: Event) -> bool:
    """Say whether those who are out may come back by themselves: until a level that was set."""
    structure, clock = read_structure(event.structure), clock_of(event)
    if not (event.is_running and clock and structure.entries_close_after):
        return False
    return structure.takes_entries(clock.reading.level)


def is_round_in_play(event: Event) -> bool:
    """Say whether any table is playing a hand of hand-for-hand play (R39)."""
    playing = Table.objects.filter(link__event=event, current__hand__status=HandStatus.PLAYING)
    return playing.filter(current__round__gt=0).exists()
