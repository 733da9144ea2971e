"""What this app announces about a club's people, inside the transaction that changes them."""

from dataclasses import dataclass

from club.members.models import Club, Member


@dataclass(frozen=True)
class PlayersChanged:
    """Players were merged, parted again, renamed or claimed."""

    club: Club


@dataclass(frozen=True)
class MemberRemoved:
    """A member left the club, or a manager removed them."""

    member: Member
