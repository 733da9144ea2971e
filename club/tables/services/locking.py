"""Locks are taken in one order: the club's book if it is needed, the table, then its hand."""

from uuid import UUID

from club.common.caller import Caller
from club.common.errors import Conflict
from club.hands.locks import lock_results
from club.prepared import Prepared, update
from club.tables.access import get_table
from club.tables.models import Table
from club.tables.notify import announce

_COLUMNS = [field.name for field in Table._meta.concrete_fields if not field.primary_key]
_lock = Prepared(
    lambda pk: Table.objects.select_for_update(no_key=True).filter(pk=pk).values_list("pk")
)


def lock_table(caller: Caller, table_id: UUID, *, with_book: bool = False) -> Table:
    """The table as it is once its other writers are done. NotFound if the caller may not see it.

    Whatever may take a settled hand out of the totals needs the book.
    """
    if with_book:
        lock_results(get_table(caller, table_id).club_id)
    _lock(table_id)
    return get_table(caller, table_id)


def save_table(table: Table) -> None:
    """Store the table, and tell its event streams that it or its seats have changed."""
    table.version += 1
    update([table], *_COLUMNS)
    announce(table.pk)


def require_open(table: Table) -> None:
    if table.is_closed:
        raise Conflict("This table is closed.", code="table_closed")
