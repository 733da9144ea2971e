"""Approves, declines and withdraws requests to join, and forgets those that came to nothing."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, NotFound
from club.common.text import clean_name, name_key
from club.members import access
from club.members.locks import lock_club
from club.members.models import ChangeType, Club, JoinRequest, Member, Player, User
from club.members.selectors.join_requests import GONE, own_requests
from club.members.services.changes import record_change
from club.members.services.clubs import add_member
from club.members.services.players import claim_player, find_players

KEPT_FOR = timedelta(days=30)


@transaction.atomic
def approve_request(
    caller: Caller, *, request: JoinRequest, player: Player | None = None, name: str = ""
) -> Member:
    """Let the account in, with the player that it asked for, or else with `player` or a new `name`.

    It always gets a player, or its login name would claim the guest of that name unasked.
    """
    club = request.club
    access.require_admitting(caller, club)
    if player and name:
        raise Invalid("Give a player of the club or a new name, not both.", field="name")
    lock_club(club.pk)
    stored = club.join_requests.waiting().filter(pk=request.pk).first()
    if stored is None:
        raise NotFound(GONE)
    if not (player or name):
        player, name = stored.player, stored.name
    member = Caller(user=stored.user).membership(club) or add_member(club=club, user=stored.user)
    claim_player(member=member, player=player or _new_player(club, name))
    return member


def _new_player(club: Club, name: str) -> Player:
    if not name:
        detail = "The player who was asked for is gone. Choose another, or give a new name."
        raise Conflict(detail, code="player_gone")
    name = clean_name(name)
    if namesake := find_players(club=club, names=[name]).get(name):
        detail = f"The club has a player named {namesake}. Choose them, or give another name."
        raise Conflict(detail, code="taken", field="name", player_id=namesake.current_id)
    record_change(club.pk, ChangeType.PLAYERS_CHANGED)
    return club.players.create(name=name)


@transaction.atomic
def decline_request(caller: Caller, *, request: JoinRequest) -> None:
    access.require_managing(caller, request.club)
    lock_club(request.club_id)
    if not _decline(JoinRequest.objects.waiting().filter(pk=request.pk)):
        raise NotFound(GONE)


@transaction.atomic
def decline_all_requests(caller: Caller, *, club: Club) -> int:
    """Decline every waiting request, and return how many there were."""
    access.require_managing(caller, club)
    lock_club(club.pk)
    return _decline(club.join_requests.waiting())


def _decline(requests: QuerySet[JoinRequest]) -> int:
    return requests.update(declined_at=timezone.now(), player=None, name="")


@transaction.atomic
def withdraw_request(caller: Caller, *, request_id: UUID) -> None:
    """Delete one of the caller's own requests, whether it waits or was declined."""
    own = own_requests(caller).filter(pk=request_id)
    if request := own.first():
        lock_club(request.club_id)
    if not own.delete()[0]:
        raise NotFound(GONE)


def erase_from_requests(club: Club, *, ids: Collection[UUID], names: Collection[str]) -> None:
    """Take an anonymised player out of the requests that claim them, by id or by name."""
    keys, requests = set(map(name_key, names)), club.join_requests
    typed = [pk for pk, name in requests.values_list("pk", "name") if name_key(name) in keys]
    requests.filter(pk__in=typed).update(name="")
    requests.filter(player__in=ids).update(player=None)


@transaction.atomic
def forget_strangers() -> None:
    """Delete requests that were declined long ago, and old provisional accounts that have none."""
    long_ago = timezone.now() - KEPT_FOR
    JoinRequest.objects.filter(declined_at__lt=long_ago).delete()
    User.objects.filter(is_provisional=True, created_at__lt=long_ago, join_requests=None).delete()
