"""Collects the secret addresses that open a club's data, so that managers see them in one list.

Each app registers its kinds of link in a `links.py` of its own.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Protocol, TypeAlias
from uuid import UUID

from club.common.caller import Caller

if TYPE_CHECKING:
    from club.members.models import Club, Member


class Revoke(Protocol):
    """A service that ends one link, if the caller may."""

    def __call__(self, *, caller: Caller) -> None: ...


@dataclass(frozen=True, kw_only=True)
class ClubLink:
    """A link that works now. It holds no secret, since that may open a member's cards."""

    id: UUID
    """A link that replaces this one has another id, so that a stale page cannot revoke it."""
    opens: str
    """What its holder gets, in words."""
    subject_path: str
    """The members' own page for the hand, season, table or person that it is about."""
    made_by: "Member | None"
    made_at: datetime | None
    expires_at: datetime | None = None
    shows_cards: bool = False
    revoke: Revoke


Finder: TypeAlias = Callable[["Club"], Iterable[ClubLink]]


@dataclass(frozen=True, kw_only=True)
class LinkKind:
    """One kind of link, with its words on the page and the function that finds a club's."""

    key: str
    title: str
    explanation: str
    consequence: str
    """What a manager should know before revoking one."""
    order: int
    find: Finder


KINDS: dict[str, LinkKind] = {}


def link_kind(
    key: str, *, title: str, explanation: str, consequence: str, order: int
) -> Callable[[Finder], Finder]:
    """Register the decorated function, which yields a club's links of one kind."""

    def register(find: Finder) -> Finder:
        KINDS[key] = LinkKind(
            key=key,
            title=title,
            explanation=explanation,
            consequence=consequence,
            order=order,
            find=find,
        )
        return find

    return register
