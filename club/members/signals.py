"""What this app announces about a club's people, inside the transaction that changes them."""

from collections.abc import Mapping
from dataclasses import dataclass

from club.common.free_text import Subject
from club.members.models import Club, Member, Player


@dataclass(frozen=True)
class PlayersChanged:
    """Players were merged, parted again, renamed or claimed."""

    club: Club


@dataclass(frozen=True)
class PlayerAnonymised:
    """A player was given a pseudonym. `player` is as they were before, with their member."""

    player: Player
    who: Subject
    pseudonym: str
    new_site_ids: Mapping[tuple[str, str], str]
    """The made-up id for each pair of a site and the id that they had there."""


@dataclass(frozen=True)
class MemberSteppingDown:
    """A member is about to be removed, or given a role below manager, unless that is refused.

    The club's row is not locked yet, so a receiver can take the locks that come before it.
    """

    member: Member


@dataclass(frozen=True)
class MemberRemoved:
    """A member left the club, or a manager removed them."""

    member: Member


@dataclass(frozen=True)
class RoleChanged:
    """A manager gave a member another role, with which `member` has been saved."""

    member: Member
