"""Makes and ends the tokens of seats and entries."""

from django.db import transaction
from django.utils import timezone

from club.common.caller import Caller
from club.members.access import require_managing
from club.members.secrets import digest_of, new_secret
from club.tables.models import Entrant, Sitting
from club.tables.services.locking import lock_table, lock_tables, mark_changed


def new_token(holder: Sitting | Entrant, prefix: str, own_digest: str | None = None) -> str:
    """Give a sitting or an entrant a token without saving it, and return that token.

    With the digest of one that the player already has, there is nothing to return.
    """
    token = "" if own_digest else new_secret(prefix)
    holder.digest, holder.has_own_token = own_digest or digest_of(token), bool(own_digest)
    holder.token_made_at = timezone.now()
    return token


@transaction.atomic
def revoke_token(*, caller: Caller, sitting: Sitting) -> None:
    """End a sitting's token and its streams. The player keeps the seat and the chips."""
    table = lock_table(caller, sitting.table_id)
    require_managing(caller, table.club)
    table.sittings.filter(pk=sitting.pk, digest=sitting.digest).update(digest=None)
    mark_changed(table)


@transaction.atomic
def revoke_entry_token(*, caller: Caller, entrant: Entrant) -> None:
    """End an entry's token and its streams. The player stays in, and is blinded away."""
    require_managing(caller, entrant.host.club)
    tables = lock_tables(entrant.sittings.seated().values_list("table", flat=True))
    Entrant.objects.filter(pk=entrant.pk, digest=entrant.digest).update(digest=None)
    for table in tables.values():
        mark_changed(table)
