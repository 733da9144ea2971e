"""Who is calling, and what they may do at a table."""

from uuid import UUID

from club.common.caller import Caller
from club.common.owned import no_such
from club.common.roles import Role
from club.members.models import Member, User
from club.members.secrets import digest_of
from club.prepared import Prepared
from club.tables.models import LiveHand, Sitting, Table

SEAT_TOKEN_PREFIX = "seat_"

_sitting_with = Prepared(lambda digest: Sitting.objects.filter(digest=digest).values_list("pk"))
_tables = Table.objects.select_related("club", "current__hand")
_public_table = Prepared(lambda pk: _tables.visible_to(Caller()).filter(pk=pk))
_table_for_user = Prepared(
    lambda pk, user_id: _tables.visible_to(Caller(user=User(pk=user_id))).filter(pk=pk)
)
_table_for_sitting = Prepared(
    lambda pk, sitting_id: _tables.filter(pk=pk, sittings=sitting_id, sittings__left_at=None)
)


def token_holder(secret: str) -> Caller | None:
    digest = digest_of(secret)
    return next(
        (Caller(sitting_id=pk, seat_token_digest=digest) for (pk,) in _sitting_with(digest)), None
    )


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


def plays_seat(caller: Caller, live: LiveHand, seat: int | None) -> bool:
    """Say whether the seat is their token's in this hand, or one that they took personally."""
    if seat is None:
        return False
    if caller.sitting_id:
        return live.sitting_id(seat) == caller.sitting_id
    return caller.user_id is not None and live.user_id(seat) == caller.user_id


def keeps_score(caller: Caller, table: Table) -> bool:
    member = caller.membership(table.club_id)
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
    return caller.require(role, table.club_id)
