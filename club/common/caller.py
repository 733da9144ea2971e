"""Who is asking. Selectors and services take a `Caller`, and decide what it may see and do."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from uuid import UUID

from club.common.errors import Forbidden
from club.common.roles import Role

if TYPE_CHECKING:
    from club.members.models import Club, Member, User


@dataclass(frozen=True, kw_only=True)
class SharedHand:
    """What a share link shows: one hand, any packed cards of its sharer, and names or not."""

    hand_id: int
    cards: bytes = field(repr=False)
    mask_names: bool


@dataclass(frozen=True, kw_only=True)
class Caller:
    """An account, the holder of a seat's token or of a share link, or nobody known.

    It remembers the memberships that it looked up. Whatever changes one, or keeps a Caller for
    longer than a request, calls `forget_memberships`.
    """

    user: "User | None" = None
    sitting_id: UUID | None = None
    """The sitting of a seat's token or, for an entry's token, its entrant."""
    entry_event_id: UUID | None = None
    """The event that an entry's token plays in."""
    seat_token_digest: str = field(default="", repr=False)
    link: SharedHand | None = None
    _memberships: "dict[UUID, Member | None]" = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @classmethod
    def of(cls, request: Any) -> "Caller":
        """Return the sender of a request to a page or to the API."""
        if isinstance(seat := getattr(request, "auth", None), Caller):
            return seat
        user = request.user if request.user.is_authenticated else None
        caller: Caller | None = getattr(request, "caller", None)
        # The user changes at a login or logout, and when the API finds a token beside a session.
        if caller is None or caller.user is not user:
            caller = request.caller = cls(user=user)
        return caller

    @property
    def user_id(self) -> UUID | None:
        return self.user.pk if self.user else None

    def club_ids(self) -> Any:
        """Return the ids of the caller's own clubs, as a subquery for an `__in` lookup."""
        return self.user.memberships.active().values("club_id") if self.user else ()

    def membership(self, club: "Club | UUID") -> "Member | None":
        """Return the caller's membership of the club, or None for anyone outside it."""
        if self.user is None:
            return None
        club_id = club if isinstance(club, UUID) else club.pk
        if club_id not in self._memberships:
            own = self.user.memberships.active().select_related("club")
            self._memberships[club_id] = next(iter(own.filter(club=club_id)), None)
        return self._memberships[club_id]

    def forget_memberships(self) -> None:
        """Make the next check of a role read the database again."""
        self._memberships.clear()

    def has_role(self, role: Role, club: "Club | UUID") -> bool:
        """Say whether the caller has this role in the club, or a higher one."""
        member = self.membership(club)
        return member is not None and member.has_role(role)

    def require(self, role: Role, club: "Club | UUID") -> "Member":
        """Return the caller's membership of the club, or raise Forbidden if it lacks the role."""
        member = self.membership(club)
        if member is None or not member.has_role(role):
            raise Forbidden(f"Only a {role} of the club can do this.", role=role.value)
        return member
