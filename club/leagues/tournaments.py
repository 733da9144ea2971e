"""Tells a tournament table, and an export of its hands, about its event."""

from uuid import UUID

from club.hands.tournaments import TableEvent, finds_table_events, number_of_table
from club.leagues.models import Event, EventTable, Status
from club.leagues.selectors.clock import blinds_to_deal
from club.leagues.selectors.tables import likely_event, linked_event
from club.leagues.stored import read_prize_rules, read_structure
from club.tables.models import Table
from club.tables.tournaments import Tournament, tournament_source
from poker.history.record import BuyIn


@tournament_source
def of_event(table: Table) -> Tournament | None:
    """Return the tournament of a table's event. A removed event leaves the table by itself."""
    if table.night_id is None or table.highlight:
        return None
    event = linked_event(table) or likely_event(table)
    if event is None or event.status == Status.REMOVED:
        return None
    # While an event runs, all who are still in share first place.
    still_in = event.results.filter(place=1).count() if event.is_open else 1
    tables = list(event.tables.values_list("table", flat=True))
    return Tournament(tables, still_in, blinds_to_deal(event))


@finds_table_events
def events_of(table_ids: set[UUID]) -> dict[UUID, TableEvent]:
    """Return the tables' events. Each takes its number from its first table, which so keeps it."""
    events = Event.objects.in_effect().filter(tables__in=table_ids)
    links = EventTable.objects.filter(event__in=events).select_related("event")
    by_event: dict[UUID, TableEvent] = {}
    found = {}
    for link in links.order_by("table__created_at", "table"):
        if link.event_id not in by_event:
            levels = read_structure(link.event.structure).levels
            number = number_of_table(link.table_id)
            by_event[link.event_id] = TableEvent(number, _buy_in(link.event), levels)
        found[link.table_id] = by_event[link.event_id]
    return found


def _buy_in(event: Event) -> BuyIn | None:
    """Return what an entry costs, unless nobody said."""
    prizes = read_prize_rules(event.prizes)
    bounty = prizes.bounty if prizes else 0
    return BuyIn(event.buy_in - bounty, 0, bounty, event.currency) if event.buy_in else None
