"""Locking a table, and the order in which every writer takes its locks.

Two writers cannot deadlock as long as both keep to this order:

1. The club's results lock (`lock_results`), if the write may settle a hand or take a settled one
   out of the totals. A plain action or deal does without it, so play never waits for an import.
2. The table's row (`lock_table`), which also guards its sittings and its ledger. Whoever needs
   several at once takes them in the order of their ids (`lock_tables`, `lock_all_tables`).
3. The hand's row (`lock_hand`, which locks the table first, in the same statement).
4. The club's row (`lock_club`), to add a player or to write to the league. It also
   guards the log of changes, so `record_change` takes it. A plain action logs nothing.

A lock may be skipped, but an earlier one is never waited for while a later one is held. Each
lasts until the transaction ends. On SQLite the transaction itself is the only lock.
"""

from collections.abc import Iterable
from uuid import UUID

from club.common.caller import Caller
from club.common.errors import Conflict
from club.common.notify import announce
from club.hands.locks import lock_results
from club.tables.access import get_table
from club.tables.models import Table


def lock_table(caller: Caller, table_id: UUID, *, with_results_lock: bool = False) -> Table:
    """Lock a table and return it, or raise NotFound if the caller may not see it."""
    if with_results_lock:
        lock_results(get_table(caller, table_id).club_id)
    # Two queries, as one that waited for the lock would join the hand as it was before the wait.
    list(Table.objects.select_for_update(no_key=True).filter(pk=table_id).values_list("pk"))
    return get_table(caller, table_id)


def lock_tables(table_ids: Iterable[UUID]) -> dict[UUID, Table]:
    """Lock several tables and return them by id. This does not check access."""
    wanted = Table.objects.filter(pk__in=list(table_ids))
    list(wanted.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return wanted.select_related("club", "current__hand", "link").in_bulk()


def lock_all_tables(club_id: UUID) -> None:
    """Lock every table of a club, for a write that may reach any table's seats or hands."""
    tables = Table.objects.filter(club=club_id)
    list(tables.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def mark_changed(table: Table) -> None:
    """Store a table's latest hand, button and game, and tell its streams of a change."""
    table.version += 1
    Table.objects.filter(pk=table.pk).update(
        version=table.version,
        current=table.current_id,
        markers=table.markers,
        rotation_at=table.rotation_at,
    )
    announce(table.pk)


def require_open(table: Table) -> None:
    if table.is_closed:
        raise Conflict("This table is closed.", code="table_closed")


def require_undirected(table: Table) -> None:
    if table.is_directed:
        detail = "This table is run by its tournament. Use the night's page."
        raise Conflict(detail, code="table_directed")
