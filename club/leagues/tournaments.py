"""Tells a tournament table about its event: the other tables, who is left, and the blinds."""

from club.leagues.models import Status
from club.leagues.selectors.clock import blinds_to_deal
from club.leagues.selectors.tables import likely_event, linked_event
from club.tables.models import Table
from club.tables.tournaments import Tournament, tournament_source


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
