"""Reads a club's imports, their originals and its failed work, for those who may."""

from uuid import UUID

from django.db.models import Q, QuerySet

from club.common.caller import Caller
from club.common.errors import Invalid, NotFound
from club.hands import access
from club.hands.models import Failure, Import, ImportFile, Night
from club.members.models import Club, Player


def imports_of(caller: Caller, club: Club) -> QuerySet[Import]:
    access.require_may_import(caller, club)
    return club.imports.select_related("member__user")


def failures_of(caller: Caller, club: Club) -> QuerySet[Failure]:
    access.require_may_manage_failures(caller, club)
    return club.failures.select_related("hand", "upload").order_by("-failed_at")


def get_original(caller: Caller, upload: Import, number: int) -> ImportFile:
    access.require_may_download(caller, upload)
    file = upload.files.filter(number=number, refusal__isnull=True, size__gt=0).first()
    if file is None:
        raise NotFound("This import keeps no such file.")
    return file


def get_exporter(club: Club, player_id: UUID | None) -> Player | None:
    player = club.players.filter(pk=player_id).first() if player_id else None
    if player_id and player is None:
        raise Invalid("The club has no such player.", field="player")
    return player


def nights_in(upload: Import) -> QuerySet[Night]:
    """Return the nights to which an import has brought hands or documents, latest first."""
    brought = Q(pk__in=upload.links.values("hand__night"))
    for documents in (upload.ledgers, upload.summaries):
        brought |= Q(pk__in=documents.values("night"))
    return upload.club.nights.filter(brought).order_by("-date")
