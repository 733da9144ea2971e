"""Finds a hand, a night, an import or a failure that the caller may see."""

from datetime import datetime
from uuid import UUID

from django.db.models import Min, QuerySet

from club.common.caller import Caller
from club.common.owned import one_of
from club.common.references import is_referred_to
from club.hands.models import Failure, Hand, HandStatus, Import, Night
from club.members.models import Club


def get_hand(caller: Caller, public_id: UUID) -> Hand:
    hands = Hand.objects.visible_to(caller).select_related("club")
    return one_of(hands, "hand", public_id=public_id)


def finished(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    """Keep the hands that are neither void nor still in play."""
    return hands.filter(status__in=(HandStatus.COMPLETE, HandStatus.SETTLED))


def nights_of(club: Club) -> QuerySet[Night]:
    """Return the club's nights, less those that an undone import has left empty."""
    return club.nights.filter(is_referred_to(Night))


def get_night(caller: Caller, night_id: UUID) -> Night:
    nights: QuerySet[Night] = Night.objects.visible_to(caller).select_related("club")
    return one_of(nights, "night", pk=night_id)


def get_import(caller: Caller, public_id: UUID) -> Import:
    imports = Import.objects.visible_to(caller).select_related("club", "member__user", "hero")
    return one_of(imports, "import", public_id=public_id)


def get_failure(caller: Caller, failure_id: UUID) -> Failure:
    failures: QuerySet[Failure] = Failure.objects.in_clubs_of(caller)
    return one_of(failures, "failure", pk=failure_id)


def oldest_unsettled() -> datetime | None:
    """Return when the hand that has waited longest for a worker was completed."""
    waiting = Hand.objects.filter(status=HandStatus.COMPLETE)
    oldest: datetime | None = waiting.aggregate(at=Min("completed_at"))["at"]
    return oldest
