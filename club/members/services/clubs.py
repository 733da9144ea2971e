"""Creates clubs, and changes their settings and their members."""

import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.roles import Role
from club.common.signals import send
from club.common.text import clean_name, name_key
from club.members import access
from club.members.locks import lock_club
from club.members.models import ChangeType, Club, Link, Member, Player, User
from club.members.selectors.people import find_user
from club.members.services.accounts import create_user
from club.members.services.changes import record_change
from club.members.signals import MemberRemoved, MemberSteppingDown, RoleChanged

MAX_CHIP_COLOURS = 12
SLUG = re.compile("[-a-zA-Z0-9_]{1,50}")


@transaction.atomic
def create_club(*, name: str, manager: User, slug: str | None = None, **settings: Any) -> Club:
    """Create a club with its first manager. Without a slug, one is made from the name."""
    access.require_approved(manager)
    slug = _free_slug(name) if slug is None else slug
    if not SLUG.fullmatch(slug):
        raise Invalid("A slug is up to 50 letters, digits, hyphens or underscores.", field="slug")
    try:
        club = Club.objects.create(slug=slug, **_clean_settings(name=name, **settings))
    except IntegrityError:
        raise Conflict(f"The address {slug} is taken.", code="taken", field="slug") from None
    add_member(club=club, user=manager, role=Role.MANAGER)
    return club


def _free_slug(name: str) -> str:
    stem = slugify(name)[:40] or "club"
    taken = set(Club.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
    return next(slug for slug in slugs if slug not in taken)


@transaction.atomic
def update_club(caller: Caller, *, club: Club, **settings: Any) -> Club:
    access.require_managing(caller, club)
    for field, value in _clean_settings(**settings).items():
        setattr(club, field, value)
    lock_club(club.pk)
    club.save(update_fields=settings)
    record_change(club.pk, ChangeType.CLUB_CHANGED)
    return club


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _clean_settings(**settings: Any) -> dict[str, Any]:
    for field in settings.keys() & {"name", "currency"}:
        settings[field] = clean_name(settings[field], field=field)
    if settings.get("time_zone", "UTC") not in time_zones():
        raise Invalid("A time zone is named like Europe/Prague.", field="time_zone")
    if "chip_set" in settings:
        settings["chip_set"] = _clean_chip_set(settings["chip_set"])
    return settings


def _clean_chip_set(chips: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not 0 < len(chips) <= MAX_CHIP_COLOURS:
        raise Invalid(f"A chip set has 1 to {MAX_CHIP_COLOURS} colours.", field="chip_set")
    if not all(chip.get("value") and chip.get("colour") for chip in chips):
        raise Invalid("Every chip needs a colour, and a value above 0.", field="chip_set")
    if len({name_key(chip["colour"]) for chip in chips}) < len(chips):
        raise Invalid("A colour is listed twice.", field="chip_set")
    return [
        {"colour": clean_name(chip["colour"], field="chip_set"), "value": chip["value"]}
        | ({} if chip.get("quantity") is None else {"quantity": chip["quantity"]})
        for chip in sorted(chips, key=lambda chip: chip["value"])
    ]


@transaction.atomic
def ensure_manager(*, slug: str, username: str, **settings: Any) -> Member:
    """Make a user a club's manager for the operator, creating whichever of them is missing."""
    user = find_user(username) or create_user(username=username)
    if user.is_provisional:
        detail = (
            f"Someone made the account {user} through a join link, and no manager has approved it. "
            "Give another name, or have it approved first."
        )
        raise Conflict(detail, code="not_approved")
    club = Club.objects.filter(slug=slug).first() if SLUG.fullmatch(slug) else None
    club = club or create_club(slug=slug, manager=user, **settings)
    return add_member(club=club, user=user, role=Role.MANAGER)


@transaction.atomic
def add_member(*, club: Club, user: User, role: Role = Role.MEMBER) -> Member:
    """Give a user this role in the club. Someone who was removed returns as the same member."""
    lock_club(club.pk)
    member, is_new = Member.objects.update_or_create(
        club=club, user=user, defaults={"role": role, "removed_at": None}
    )
    if not is_new:
        _follow_merge(member)
    if user.is_provisional:
        user.is_provisional = False
        user.save(update_fields=["is_provisional"])
    club.join_requests.filter(user=user).exclude(declined_at=None).delete()
    record_change(club.pk, ChangeType.MEMBERS_CHANGED, member=member.pk)
    return member


def _follow_merge(member: Member) -> None:
    """Link a member to the player into whom theirs was merged, unless that is another member's."""
    merged = Player.objects.filter(member=member).exclude(merged_into=None).first()
    if merged is None:
        return
    Player.objects.filter(pk=merged.pk).update(member=None)
    if merged.current.active_member is None:
        Player.objects.filter(pk=merged.current_id).update(member=member, is_unmatched=False)
        Link.objects.filter(player=merged.current_id).delete()
        merged.merges_away.filter(undone_at=None).update(moved_member=member)


@transaction.atomic
def change_role(caller: Caller, *, member: Member, role: Role) -> Member:
    access.require_admitting(caller, member.club)
    if role != Role.MANAGER:
        _step_down(member)
    lock_club(member.club_id)
    member.role = role
    member.save(update_fields=["role"])
    caller.forget_memberships()
    send(RoleChanged(member=member))
    record_change(member.club_id, ChangeType.MEMBERS_CHANGED, member=member.pk)
    return member


@transaction.atomic
def remove_member(caller: Caller, *, member: Member) -> None:
    """Take a member out of the club. Their player, hands and results stay."""
    access.require_removing(caller, member)
    _step_down(member)
    Link.objects.filter(user=member.user, made_by__club=member.club).delete()
    member.club.join_requests.filter(user=member.user).delete()
    member.removed_at = timezone.now()
    member.save(update_fields=["removed_at"])
    caller.forget_memberships()
    send(MemberRemoved(member=member))
    record_change(member.club_id, ChangeType.MEMBERS_CHANGED, member=member.pk)


def _step_down(member: Member) -> None:
    """Withdraw the links that a member made, or raise Conflict if they are the last manager."""
    send(MemberSteppingDown(member=member))
    lock_club(member.club_id)
    if not member.club.members.active().filter(role=Role.MANAGER).exclude(pk=member.pk).exists():
        raise Conflict("A club needs a manager. Appoint another first.", code="last_manager")
    # Or a manager could keep an invitation in hand, to come back by.
    Link.objects.filter(made_by=member).delete()
