"""Finds the event in which a tournament table plays, and the tables of an event."""

from uuid import UUID

from club.leagues.models import Event, EventKind, EventTable, Play, Result, Status
from club.members.selectors.people import current_player_id
from club.tables.models import Entrant, Sitting, Table
from club.tables.selectors import hand_in_play
from club.tables.tournaments import places_at


def linked_event(table: Table) -> Event | None:
    return Event.objects.filter(tables=table.pk).select_related("club", "night").first()


def likely_event(table: Table) -> Event | None:
    """Return the open tournament of its night that a table would join, if there is one.

    Of several, it is the first that has any of the table's players, or else the latest to start.
    A table that has a season is a tournament by itself.
    """
    if table.season:
        return None
    tournaments = Event.objects.filter(
        night=table.night_id, kind=EventKind.TOURNAMENT, play=Play.LIVE
    )
    found = tournaments.select_related("club", "night").order_by("created_at")
    running = list(found.filter(status=Status.RUNNING))
    if len(running) < 2:
        return next(iter(running), None) or found.filter(status=Status.PLANNED).first()
    seated = Result.objects.filter(event__in=running, player__in=ever_seated(table))
    with_them = set(seated.values_list("event", flat=True))
    return next((event for event in running if event.pk in with_them), running[-1])


def ever_seated(table: Table) -> list[UUID]:
    return list(table.sittings.values_list("player", flat=True))


def directed_tables(event_id: UUID) -> dict[int, EventTable]:
    """Return, by number, the links to the open tables that take their players from an event."""
    links = EventTable.objects.filter(event=event_id, table__is_directed=True)
    return {link.number or 0: link for link in links.select_related("table", "opened_by")}


def entrants_of(event: Event) -> dict[str, Entrant]:
    """Return each player's latest entrant in a dealt event, by the id that its log has for them."""
    entrants = (
        Entrant.objects.filter(event_id=event.pk).select_related("host").order_by("entered_at")
    )
    return {str(entrant.player_id): entrant for entrant in entrants}


def places_of_table(table: Table) -> dict[UUID, int]:
    """Return each player's place so far in a tournament table's event, or else by its own hands."""
    if table.event_id is None:
        return places_at(table)
    return dict(
        Result.objects.filter(event=table.event_id).values_list(current_player_id(), "place")
    )


def final_place(table: Table, sitting: Sitting) -> int | None:
    """Return the place of a player who is out of a tournament table or has won it, or else None."""
    if sitting.stack and hand_in_play(table):
        return None
    places = places_of_table(table)
    is_won = len(places) > 1 and [*places.values()].count(1) == 1
    return places.get(sitting.player.current_id) if is_won or not sitting.stack else None
