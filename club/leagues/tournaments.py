"""Tells a tournament table about its event's other tables, and how many players are left."""

from club.leagues.models import Status
from club.leagues.selectors.events import placings_of
from club.leagues.selectors.nights import tournament_tables
from club.leagues.selectors.tables import event_of_table, tournaments_of
from club.tables.models import Table
from club.tables.tournaments import Tournament, tournament_source


@tournament_source
def of_event(table: Table) -> Tournament | None:
    """Return the tournament of a table's event. A removed event leaves the table by itself."""
    if table.night is None or table.highlight:
        return None
    events = tournaments_of(table.night)
    event = event_of_table(table, events)
    if event is None or event.status == Status.REMOVED:
        return None
    attached = [each for each in tournament_tables(table.night) if each.night_id]
    tables = [each.pk for each in attached if event_of_table(each, events) == event]
    # While an event runs, all who are still in share first place.
    still_in = sum(placing.place == 1 for placing in placings_of(event))
    return Tournament(tables, still_in if event.is_running else 1)
