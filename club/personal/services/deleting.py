"""Deletes a player of whom the club has no record, such as a mistyped name."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from club.common.caller import Caller
from club.common.errors import Conflict
from club.hands.locks import lock_results
from club.members.access import require_managing
from club.members.locks import lock_club
from club.members.models import ChangeType, Player
from club.members.services.changes import record_change


def why_kept(player: Player) -> Conflict | None:
    """Return the reason that this player cannot be deleted, if there is one."""
    if player.club.merges.filter(Q(player=player) | Q(into=player), undone_at=None).exists():
        return Conflict(f"{player} is part of a merge. Undo that first.", code="merged")
    if player.active_member:
        return Conflict(f"{player} belongs to a member. Unlink them first.", code="claimed")
    records: dict[str, QuerySet[Any]] = {
        "has played a hand": player.hand_seats.all(),
        "has sat at a table": player.sittings.all(),
        "has entered a tournament": player.entrants.all(),
        "is in an event's results": player.results.all(),
        "has had points adjusted": player.adjustments.all(),
        "is named as an import's exporter": player.club.imports.filter(hero=player),
    }
    for record, rows in records.items():
        if rows.exists():
            detail = f"{player} {record}. You can merge or anonymise them instead."
            return Conflict(detail, code="has_record")
    return None


@transaction.atomic
def delete_player(caller: Caller, *, player: Player) -> None:
    """Delete a player with their aliases and invitation, or raise Conflict for a record."""
    require_managing(caller, player.club)
    # An import's seats have no constraint that would stop it from seating a deleted player.
    lock_results(player.club_id)
    lock_club(player.club_id)
    for stored in Player.objects.select_for_update().filter(pk=player.pk):
        if refusal := why_kept(stored):
            raise refusal
        stored.delete()
        record_change(player.club_id, ChangeType.PLAYERS_CHANGED)
