"""Who is calling, and what they may do at a table."""

from dataclasses import dataclass, field
from uuid import UUID

from club.common import owned
from club.common.owned import no_such
from club.hands.privacy import Viewer
from club.members.models import Member, Role, User
from club.members.secrets import digest_of
from club.members.selectors.people import with_role
from club.prepared import Prepared
from club.tables.models import LiveHand, Sitting, Table

SEAT_TOKEN_PREFIX = "seat_"

_sitting_with = Prepared(lambda digest: Sitting.objects.filter(digest=digest).values_list("pk"))
_role_in = Prepared(
    lambda user_id, club_id: (
        Member.objects.active().filter(user=user_id, club=club_id).values_list("pk", "role")
    )
)
_tables = Table.objects.select_related("club", "current__hand")
_public_table = Prepared(lambda pk: _tables.visible_to(None).filter(pk=pk))
_table_for_user = Prepared(lambda pk, user_id: _tables.visible_to(User(pk=user_id)).filter(pk=pk))
_table_for_sitting = Prepared(
    lambda pk, sitting_id: _tables.filter(pk=pk, sittings=sitting_id, sittings__left_at=None)
)


@dataclass(frozen=True, kw_only=True)
class Caller:
    """An account, the holder of a seat token, or nobody known."""

    user: owned.Viewer = None
    sitting_id: UUID | None = None
    digest: str = field(default="", repr=False)
    """Of the seat token."""

    @classmethod
    def of(cls, user: owned.Viewer, token: object) -> "Caller":
        """From what authenticating a request gave."""
        return token if isinstance(token, Caller) else cls(user=user)

    @property
    def pk(self) -> UUID | None:
        """Whom the rate limit counts."""
        return self.sitting_id

    @property
    def user_id(self) -> UUID | None:
        return self.user.pk if self.user else None

    @property
    def viewer(self) -> Viewer:
        return Viewer(user=self.user, sitting_id=self.sitting_id)

    def plays_seat(self, live: LiveHand, seat: int | None) -> bool:
        """Whether the seat is their token's in this hand, or one that they took personally."""
        if seat is None:
            return False
        if self.sitting_id:
            return live.sitting_id(seat) == self.sitting_id
        return self.user_id is not None and live.user_id(seat) == self.user_id

    def member_at(self, table: Table) -> Member | None:
        """Their membership of the table's club, with only its id and role."""
        rows = _role_in(self.user_id, table.club_id) if self.user_id else []
        return next((Member(pk=pk, role=role) for pk, role in rows), None)


def token_holder(secret: str) -> Caller | None:
    digest = digest_of(secret)
    return next((Caller(sitting_id=pk, digest=digest) for (pk,) in _sitting_with(digest)), None)


def get_table(caller: Caller, table_id: UUID) -> Table:
    """A seat token sees its table only while it sits there."""
    if caller.sitting_id:
        table = _table_for_sitting.first(table_id, caller.sitting_id)
    elif caller.user_id:
        table = _table_for_user.first(table_id, caller.user_id)
    else:
        table = _public_table.first(table_id)
    if table is None:
        raise no_such("table")
    return table


def seat_of(caller: Caller, table: Table) -> Sitting | None:
    """The caller's own seat: their token's, or the one at which they sat down personally."""
    seated = table.sittings.seated().select_related("player__merged_into")
    if caller.sitting_id:
        return seated.filter(pk=caller.sitting_id).first()
    if caller.user_id:
        return seated.filter(is_personal=True, host__user=caller.user_id).first()
    return None


def keeps_score(caller: Caller, table: Table) -> bool:
    member = caller.member_at(table)
    return member is not None and member.can_keep_score


def may_deal(caller: Caller, table: Table) -> bool:
    """Whether they may ask for a plain next hand."""
    if caller.sitting_id:
        return table.tokens_deal
    return keeps_score(caller, table) or seat_of(caller, table) is not None


def amending_role(table: Table) -> Role:
    """Who may correct or void its hands."""
    return Role.MANAGER if table.is_dealt else Role.SCOREKEEPER


def may_amend(member: Member | None, table: Table) -> bool:
    return member is not None and member.has_role(amending_role(table))


def require_role(caller: Caller, table: Table, role: Role = Role.SCOREKEEPER) -> Member:
    return with_role(caller.member_at(table), role)
