"""Makes and revokes a club's join link, and takes the requests that come through it."""

from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, NotFound
from club.common.rate_limits import RateLimit
from club.common.text import clean_name
from club.members import access
from club.members.locks import lock_club
from club.members.models import Club, JoinRequest, Player, SecretLink, User
from club.members.selectors.join_links import (
    KIND,
    claimable_players,
    former_player,
    get_join_link,
)
from club.members.selectors.secret_links import secret_link_to
from club.members.services.accounts import create_provisional_user
from club.members.services.secret_links import make_secret_link, revoke_secret_link

MAX_WAITING = 100
# A whole club may join in one room, from one address.
FROM_AN_ADDRESS = RateLimit(60, seconds=600)
THROUGH_A_LINK = RateLimit(200, seconds=600)
NOT_OFFERED = "That name is not on the list, or no longer is. Choose again."


@transaction.atomic
def make_join_link(caller: Caller, *, club: Club) -> SecretLink:
    """Return the club's join link, which is made if it has none."""
    return make_secret_link(by=access.require_admitting(caller, club), kind=KIND, subject=club.pk)


@transaction.atomic
def revoke_join_link(caller: Caller, *, club: Club, link_id: UUID | None = None) -> None:
    """End the club's join link, but only the one with `link_id` if that is given.

    The requests that came through it go on waiting.
    """
    access.require_managing(caller, club)
    lock_club(club.pk)
    link = secret_link_to(KIND, club.pk)
    if link is None or link_id not in (None, link.pk):
        raise NotFound("There is no such link. It may have been revoked already.")
    revoke_secret_link(kind=KIND, subject=club.pk)


def ask_to_join(
    *, link: SecretLink, user: User, address: str, player_id: UUID | None = None, name: str = ""
) -> JoinRequest:
    """Ask to join as an offered player or under a new name, in place of any earlier request."""
    _count_answer(link, address)
    with transaction.atomic():
        return _store_request(link, user, player_id, name)


def ask_as_newcomer(
    *,
    link: SecretLink,
    username: str,
    password: str,
    address: str,
    player_id: UUID | None = None,
    name: str = "",
) -> JoinRequest:
    """Make a provisional account and ask to join with it. A refusal leaves no account."""
    _count_answer(link, address)
    # The hash is slow, and a stranger must not hold a lock meanwhile.
    password_hash = make_password(password)
    with transaction.atomic():
        user = create_provisional_user(username=username, password_hash=password_hash)
        return _store_request(link, user, player_id, name)


def _count_answer(link: SecretLink, address: str) -> None:
    # The address comes first, so that one sender cannot use up the link's whole allowance.
    refusal = "Too many people have asked to join just now. Try again in ten minutes."
    FROM_AN_ADDRESS.count((link.pk, address), refusal)
    THROUGH_A_LINK.count(link.pk, refusal)


def _store_request(link: SecretLink, user: User, player_id: UUID | None, name: str) -> JoinRequest:
    if bool(player_id) == bool(name):
        raise Invalid("Give either a player of the club or a new name.", field="name")
    # A typed name is not compared with the players', as a refusal would give a full name away.
    name = name and clean_name(name)
    club = link.club
    lock_club(club.pk)
    get_join_link(link.token)  # It may have been revoked while this waited for the lock.
    _check_claim(club, user, player_id)
    own = club.join_requests.filter(user=user)
    if same := own.waiting().filter(player=player_id, name=name).first():
        return same
    if club.join_requests.waiting().exclude(user=user).count() >= MAX_WAITING:
        detail = "Too many people are waiting to join. Ask a manager to answer them first."
        raise Conflict(detail, code="too_many_waiting")
    # A changed request has a new id, so that a manager never approves what they have not seen.
    own.delete()
    return club.join_requests.create(user=user, player_id=player_id, name=name)


def _check_claim(club: Club, user: User, player_id: UUID | None) -> None:
    """Raise Conflict unless the link offers this account the player, or a new name for None."""
    if Player.objects.filter(member__in=club.members.active().filter(user=user)).exists():
        detail = "You have a player here already. A manager can merge another into yours."
        raise Conflict(detail, code="has_player")
    if former := former_player(club, user):
        if player_id != former.pk:
            detail = "You have been a member before, so ask to come back as the same player."
            raise Conflict(detail, code="has_player", player_id=former.pk)
    elif player_id and player_id not in {player.pk for player in claimable_players(club)}:
        raise Conflict(NOT_OFFERED, code="not_offered", field="player_id")
