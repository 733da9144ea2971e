"""Makes and redeems the one-time links that set up a server, invite, and reset a password."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, NotFound, Refused
from club.common.roles import Role
from club.members import access
from club.members.locks import lock_club
from club.members.models import ApiToken, Club, Link, Member, Player, Purpose, User
from club.members.secrets import digest_of, new_secret
from club.members.services.accounts import create_user, set_password
from club.members.services.clubs import add_member, create_club
from club.members.services.players import claim_player

LIFETIMES = {
    Purpose.SETUP: timedelta(days=7),
    Purpose.INVITE: timedelta(days=14),
    Purpose.RESET: timedelta(days=2),
}
_GONE = "This link has been used, was withdrawn or has expired. Ask for a new one."


def _issue(purpose: Purpose, **fields: Any) -> tuple[Link, str]:
    """Create a link, and return it with its path, which holds the secret."""
    secret = new_secret("")
    expires_at = timezone.now() + LIFETIMES[purpose]
    link = Link.objects.create(
        purpose=purpose, digest=digest_of(secret), expires_at=expires_at, **fields
    )
    return link, reverse(f"members:{purpose}", args=[secret])


def find_link(*, purpose: Purpose, secret: str) -> Link:
    link = Link.objects.live().filter(purpose=purpose, digest=digest_of(secret)).first()
    if link is None:
        raise NotFound(_GONE)
    return link


def _use_up(link: Link) -> None:
    deleted, _ = Link.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise NotFound(_GONE)


def _anyone_can_get_in() -> bool:
    users = User.objects.only("password")
    return ApiToken.objects.exists() or any(user.has_usable_password() for user in users)


@transaction.atomic
def issue_setup_link() -> str | None:
    """Return the path at which to create the first manager, or None if the server has one."""
    return None if _anyone_can_get_in() else _issue(Purpose.SETUP)[1]


@transaction.atomic
def set_up(*, link: Link, username: str, password: str, **club: Any) -> tuple[User, Club]:
    """Redeem a setup link: create the server's first account and its club."""
    _use_up(link)
    if _anyone_can_get_in():
        raise NotFound("This server has its first manager already. Ask them for an invitation.")
    user = create_user(username=username, password=password)
    return user, create_club(manager=user, **club)


@transaction.atomic
def invite(
    caller: Caller, *, club: Club, role: Role = Role.MEMBER, player: Player | None = None
) -> tuple[Link, str]:
    """Create an invitation, and return it with its path. A player has only one at a time."""
    manager = access.require_admitting(caller, club)
    if player is not None:
        player = player.current
        if player.active_member:
            raise Conflict(f"{player} is a member already.", code="claimed", field="player_id")
        Link.objects.filter(player=player).delete()
    return _issue(Purpose.INVITE, made_by=manager, club=club, role=role, player=player)


@transaction.atomic
def withdraw_invite(caller: Caller, *, link: Link) -> None:
    assert link.club is not None
    access.require_managing(caller, link.club)
    _use_up(link)


@transaction.atomic
def accept_invite(*, link: Link, user: User) -> Member:
    """Let the user join the club and claim the link's player. A member keeps a higher role."""
    assert link.club is not None
    lock_club(link.club.pk)
    _use_up(link)
    member = Caller(user=user).membership(link.club)
    if member is None or not member.has_role(Role(link.role)):
        member = add_member(club=link.club, user=user, role=Role(link.role))
    if link.player is not None:
        claim_player(member=member, player=link.player)
    return member


@transaction.atomic
def join_as_newcomer(*, link: Link, username: str, password: str) -> Member:
    return accept_invite(link=link, user=create_user(username=username, password=password))


@transaction.atomic
def issue_reset_link(*, user: User) -> str:
    """Return the path at which a user sets a password, for the operator to pass on."""
    return _issue_reset(user, made_by=None)


@transaction.atomic
def issue_member_reset_link(caller: Caller, *, member: Member) -> str:
    """Return the path at which a member sets a password, for their manager to pass on."""
    manager = access.require_admitting(caller, member.club)
    _check_may_reset(manager, member.user)
    return _issue_reset(member.user, made_by=manager)


def _issue_reset(user: User, *, made_by: Member | None) -> str:
    Link.objects.filter(user=user).delete()
    return _issue(Purpose.RESET, user=user, made_by=made_by)[1]


@transaction.atomic
def reset_password(*, link: Link, password: str) -> User:
    """Redeem a reset link: shut out whoever had the account, and record any manager's part."""
    user, by = link.user, link.made_by
    assert user is not None
    _use_up(link)
    if by is not None:
        _check_may_reset(by, user)
    if revokes_tokens(link):
        user.tokens.all().delete()
    if by is not None:
        user.reset_at, user.reset_by = timezone.now(), by.user
        user.save(update_fields=["reset_at", "reset_by"])
    set_password(user=user, password=password)
    return user


def revokes_tokens(link: Link) -> bool:
    """Say whether redeeming this reset link revokes the account's API tokens.

    It does, but for the first password after `burncard init`, whose token is in use by then.
    """
    return link.made_by is not None or bool(link.user and link.user.has_usable_password())


def _check_may_reset(by: Member, user: User) -> None:
    """Raise Refused if the user forbids managers' links, or one would open another club."""
    advice = "so only the server's operator can make the link, with `burncard reset-link`."
    if not user.managers_may_reset:
        raise Refused(f"{user} has turned managers' links off, {advice}", code="reset_turned_off")
    managed = by.user.memberships.active().filter(role=Role.MANAGER).values("club")
    # A club that the user has left counts too: the account still knows its cards there.
    if user.memberships.exclude(club__in=managed).exists():
        raise Refused(f"{user} has joined another club too, {advice}", code="in_another_club")
