from datetime import datetime
from uuid import UUID

from django.db.models import Min, Q, QuerySet

from club.common.caller import Caller
from club.common.errors import Forbidden, Invalid, NotFound
from club.common.owned import one_of
from club.common.references import is_referred_to
from club.common.roles import Role
from club.hands.models import Failure, Hand, HandStatus, Import, ImportFile, Night, ShareLink
from club.members.models import Club, Member, Player


def get_hand(caller: Caller, public_id: UUID) -> Hand:
    hands = Hand.objects.visible_to(caller).select_related("club")
    return one_of(hands, "hand", public_id=public_id)


def finished(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    """Neither void nor still in play."""
    return hands.filter(status__in=(HandStatus.COMPLETE, HandStatus.SETTLED))


def nights_of(club: Club) -> QuerySet[Night]:
    """Without those that an undone import has left empty."""
    return club.nights.filter(is_referred_to(Night))


def nights_in(upload: Import) -> QuerySet[Night]:
    """Those to which an import has brought hands or documents, latest first."""
    brought = Q(pk__in=upload.links.values("hand__night"))
    for documents in (upload.ledgers, upload.summaries):
        brought |= Q(pk__in=documents.values("night"))
    return upload.club.nights.filter(brought).order_by("-date")


def get_night(caller: Caller, night_id: UUID) -> Night:
    nights: QuerySet[Night] = Night.objects.visible_to(caller).select_related("club")
    return one_of(nights, "night", pk=night_id)


def get_import(caller: Caller, public_id: UUID) -> Import:
    imports = Import.objects.visible_to(caller).select_related("club", "member__user", "hero")
    return one_of(imports, "import", public_id=public_id)


def get_import_as_member(caller: Caller, public_id: UUID) -> tuple[Import, Member]:
    upload = get_import(caller, public_id)
    return upload, caller.require(Role.MEMBER, upload.club)


def imports_of(club: Club) -> QuerySet[Import]:
    return club.imports.select_related("member__user")


def get_original(upload: Import, number: int, reader: Member) -> ImportFile:
    if upload.member_id != reader.pk:
        raise Forbidden("An original holds its uploader's cards, so only they can have it.")
    file = upload.files.filter(number=number, refusal__isnull=True, size__gt=0).first()
    if file is None:
        raise NotFound("This import keeps no such file.")
    return file


def get_exporter(club: Club, player_id: UUID | None) -> Player | None:
    player = club.players.filter(pk=player_id).first() if player_id else None
    if player_id and player is None:
        raise Invalid("The club has no such player.", field="player")
    return player


def failures_of(club: Club) -> QuerySet[Failure]:
    return club.failures.select_related("hand", "upload").order_by("-failed_at")


def get_failure(caller: Caller, failure_id: UUID) -> Failure:
    failures: QuerySet[Failure] = Failure.objects.in_clubs_of(caller)
    return one_of(failures, "failure", pk=failure_id)


def share_links(hand: Hand, member: Member) -> QuerySet[ShareLink]:
    """A member's own links to a hand. Another's would open that member's cards to them."""
    return hand.share_links.filter(made_by=member).order_by("made_at")


def oldest_unsettled() -> datetime | None:
    """When the hand that has waited longest for a worker was completed."""
    waiting = Hand.objects.filter(status=HandStatus.COMPLETE)
    oldest: datetime | None = waiting.aggregate(at=Min("completed_at"))["at"]
    return oldest
