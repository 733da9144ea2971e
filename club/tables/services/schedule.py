"""Sets when a table deals its next hand. Call these with the table locked."""

from datetime import datetime, timedelta

from django.utils import timezone

from club.common.signals import send
from club.tables.models import Table
from club.tables.selectors import hand_in_play
from club.tables.signals import DealScheduled


def schedule_deal(table: Table, seconds: float | None = None) -> None:
    """Have a table that deals by itself do so after its usual pause, or after so many seconds."""
    if table.deals_by_itself:
        seconds = table.deal_delay if seconds is None else seconds
        set_next_deal(table, timezone.now() + timedelta(seconds=seconds))
        send(DealScheduled(table=table, seconds=seconds))


def wake(table: Table) -> None:
    """Schedule a deal at a table that stands idle, as something has changed that may allow one."""
    if table.next_deal_at is None and not hand_in_play(table):
        schedule_deal(table)


def set_next_deal(table: Table, at: datetime | None) -> None:
    if table.next_deal_at != at:
        table.next_deal_at = at
        Table.objects.filter(pk=table.pk).update(next_deal_at=at)


def is_due(table: Table) -> bool:
    return table.next_deal_at is not None and table.next_deal_at <= timezone.now()


def is_between_deals(table: Table) -> bool:
    """Say whether a table is in its usual pause after a hand, and not in a longer wait or none."""
    at, now = table.next_deal_at, timezone.now()
    return at is not None and now < at <= now + timedelta(seconds=table.deal_delay)
