"""Ends a seat's token without handing out another."""

from django.db import transaction

from club.common.caller import Caller
from club.members.access import require_managing
from club.tables.models import Sitting
from club.tables.services.locking import lock_table, mark_changed


@transaction.atomic
def revoke_token(*, caller: Caller, sitting: Sitting) -> None:
    """End a sitting's token and its streams. The player keeps the seat and the chips."""
    table = lock_table(caller, sitting.table_id)
    require_managing(caller, table.club)
    table.sittings.filter(pk=sitting.pk, digest=sitting.digest).update(digest=None)
    mark_changed(table)
