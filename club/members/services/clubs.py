import re
from typing import Any

from django.db import IntegrityError, transaction

from club.errors import Conflict, Invalid
from club.members.models import Club, Member, Role, User
from club.text import clean_name

_SLUG = re.compile(r"[-\w]{1,50}", re.ASCII)


@transaction.atomic
def create_club(*, slug: str, name: str, manager: User, **settings: Any) -> Club:
    if not _SLUG.fullmatch(slug):
        raise Invalid("A slug is up to 50 letters, digits, hyphens or underscores.", field="slug")
    try:
        club = Club.objects.create(slug=slug, name=clean_name(name), **settings)
    except IntegrityError:
        raise Conflict(f"The address {slug} is taken.", code="taken", field="slug") from None
    add_member(club=club, user=manager, role=Role.MANAGER)
    return club


@transaction.atomic
def add_member(*, club: Club, user: User, role: Role = Role.MEMBER) -> Member:
    """Someone who was removed comes back as the same member."""
    member, _ = Member.objects.update_or_create(
        club=club, user=user, defaults={"role": role, "removed_at": None}
    )
    return member


def lock_people(club: Club) -> None:
    """Make changes to a club's people wait for each other. Hands and results do not wait."""
    Club.objects.select_for_update(no_key=True).only("pk").get(pk=club.pk)
