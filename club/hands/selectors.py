from datetime import datetime
from uuid import UUID

from django.db.models import Min, QuerySet

from club import owned
from club.errors import NotFound
from club.hands.models import Hand, HandStatus, Import, Night, ShareLink
from club.hands.viewers import AnyViewer
from club.members.models import Member


def get_hand(viewer: AnyViewer, public_id: UUID) -> Hand:
    hands = Hand.objects.visible_to(viewer).select_related("club")
    hand = hands.filter(public_id=public_id).first()
    if hand is None:
        raise NotFound("There is no such hand, or you may not see it.")
    return hand


def get_night(user: owned.Viewer, night_id: UUID) -> Night:
    nights: QuerySet[Night] = Night.objects.visible_to(user).select_related("club")
    night = nights.filter(pk=night_id).first()
    if night is None:
        raise NotFound("There is no such night, or you may not see it.")
    return night


def get_import(user: owned.Viewer, public_id: UUID) -> Import:
    imports = Import.objects.visible_to(user).select_related("club", "member__user", "hero")
    upload = imports.filter(public_id=public_id).first()
    if upload is None:
        raise NotFound("There is no such import, or you may not see it.")
    return upload


def share_links(hand: Hand, member: Member) -> QuerySet[ShareLink]:
    """A member's own links to a hand. Another's would open that member's cards to them."""
    return hand.share_links.filter(made_by=member).order_by("made_at")


def oldest_unsettled() -> datetime | None:
    """When the hand that has waited longest for a worker was completed."""
    waiting = Hand.objects.filter(status=HandStatus.COMPLETE)
    oldest: datetime | None = waiting.aggregate(at=Min("completed_at"))["at"]
    return oldest
