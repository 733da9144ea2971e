"""Reads a club's links of every kind, for its managers."""

from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from club.common.caller import Caller
from club.common.errors import Invalid, NotFound
from club.common.links import KINDS, ClubLink, LinkKind
from club.members import access
from club.members.models import Club


class LinkGroup(NamedTuple):
    """A club's links of one kind, newest first."""

    kind: LinkKind
    links: list[ClubLink]


def links_of(caller: Caller, club: Club, *, kind: str | None = None) -> list[LinkGroup]:
    """Return a group for every kind of link, or only for the kind with this key."""
    access.require_managing(caller, club)
    if kind is not None and kind not in KINDS:
        raise Invalid(f"The kinds of link are {', '.join(sorted(KINDS))}.", field="kind")
    kinds = [KINDS[kind]] if kind else sorted(KINDS.values(), key=attrgetter("order"))
    return [LinkGroup(each, sorted(each.find(club), key=_newest_first)) for each in kinds]


def get_link(caller: Caller, club: Club, link_id: UUID) -> ClubLink:
    """Return the club's link with this id, or raise NotFound if it works no more."""
    for group in links_of(caller, club):
        for link in group.links:
            if link.id == link_id:
                return link
    raise NotFound("There is no such link. It may have been revoked, used or replaced.")


def _newest_first(link: ClubLink) -> tuple[float, UUID]:
    return -link.made_at.timestamp() if link.made_at else 0, link.id
