"""What the tables do when the club's people change, or a hand settles."""

from django.db import transaction
from django.db.models import F

from club.common.notify import announce
from club.common.queue import queue_on_commit, try_on_commit
from club.common.signals import receiver
from club.hands.models import Hand
from club.hands.signals import HandsSettled
from club.members.models import Club, Member
from club.members.signals import MemberRemoved, MemberSteppingDown, PlayersChanged, RoleChanged
from club.tables import tasks
from club.tables.models import Entrant, Sitting
from club.tables.services.locking import lock_all_tables
from club.tables.signals import DealScheduled


@receiver(MemberSteppingDown)
def lock_seats(signal: MemberSteppingDown) -> None:
    """Lock the tables, or a write at one could store again a token that is about to be ended."""
    lock_all_tables(signal.member.club_id)


@receiver(MemberRemoved)
def revoke_seat_tokens(signal: MemberRemoved) -> None:
    _end_tokens(signal.member)


@receiver(RoleChanged)
def revoke_guests_tokens(signal: RoleChanged) -> None:
    if not signal.member.can_keep_score:
        _end_tokens(signal.member, is_personal=False)


def _end_tokens(host: Member, **among: bool) -> None:
    hosted = Sitting.objects.filter(host=host, **among), Entrant.objects.filter(host=host, **among)
    if sum(each.update(digest=None) for each in hosted):
        try_on_commit(_mark_tables_changed, host.club)


@receiver(PlayersChanged)
def show_new_names(signal: PlayersChanged) -> None:
    try_on_commit(_mark_tables_changed, signal.club)


def _mark_tables_changed(club: Club) -> None:
    """Mark each open table as changed, one by one, so that no lock is awaited under another."""
    for pk in list(club.tables.filter(is_closed=False).values_list("pk", flat=True)):
        with transaction.atomic():
            club.tables.filter(pk=pk).update(version=F("version") + 1)


@receiver(HandsSettled)
def announce_settlement(signal: HandsSettled) -> None:
    played_here = [each.hand for each in signal.hands if isinstance(each.hand, Hand)]
    for table_id in {hand.table_id for hand in played_here if hand.table_id}:
        announce(table_id)


@receiver(DealScheduled)
def queue_deal(signal: DealScheduled) -> None:
    if not signal.table.is_directed:
        queue_on_commit(tasks.deal, signal.table.pk, countdown=signal.seconds)
