"""Who may see a table, and who may do what at it. Services enforce these rules."""

from uuid import UUID

from club.common.caller import Caller
from club.common.errors import Forbidden, NotFound
from club.common.owned import one_of
from club.common.roles import Role
from club.members.models import Club, Member
from club.members.secrets import digest_of
from club.members.selectors.people import get_club
from club.tables import statements
from club.tables.models import Entrant, LiveHand, Sitting, Table
from club.tables.selectors import get_live_hand, sittings
from poker.engine.actions import BOARD, WINS
from poker.engine.amounts import format_grouped
from poker.table.scorekeeping import Tap

SEAT_TOKEN_PREFIX = "seat_"
ENTRY_TOKEN_PREFIX = "entry_"
UNDO = "undo"


def token_holder(secret: str) -> Caller | None:
    """Return the caller that a seat's or an entry's token stands for, or None if it is unknown."""
    digest = digest_of(secret)
    if secret.startswith(ENTRY_TOKEN_PREFIX):
        entrant_id, event_id = statements.find_entrant(digest) or (None, None)
        entrant = Caller(sitting_id=entrant_id, entry_event_id=event_id, seat_token_digest=digest)
        return entrant if entrant_id else None
    sitting_id = statements.find_sitting_id(digest)
    return Caller(sitting_id=sitting_id, seat_token_digest=digest) if sitting_id else None


# Tables


def get_table(caller: Caller, table_id: UUID) -> Table:
    """Return a table that the caller may see.

    A seat's token sees its table until it leaves, and an entry's every table of its tournament.
    """
    tables = Table.objects.select_related("club", "current__hand", "link")
    if caller.entry_event_id:
        tables = tables.filter(link__event=caller.entry_event_id)
    elif caller.sitting_id:
        tables = tables.filter(sittings=caller.sitting_id, sittings__left_at=None)
    else:
        tables = tables.visible_to(caller)
    return one_of(tables, "table", pk=table_id)


def may_run_tables(caller: Caller, club_id: UUID) -> bool:
    """Say whether the caller may open and change tables, seat others and record hands."""
    return caller.has_role(Role.SCOREKEEPER, club_id)


def require_running_tables(caller: Caller, club_id: UUID) -> Member:
    """Return the caller's membership if they may run the club's tables, or raise Forbidden."""
    return caller.require(Role.SCOREKEEPER, club_id)


def club_to_open_table_in(caller: Caller, slug: str) -> Club:
    club = get_club(caller, slug)
    require_running_tables(caller, club.pk)
    return club


def table_to_run(caller: Caller, table_id: UUID) -> Table:
    table = get_table(caller, table_id)
    require_running_tables(caller, table.club_id)
    return table


# Seats


def require_sitting_down(caller: Caller, table: Table) -> Member:
    """Return the caller's membership, as any member may sit down, or raise Forbidden."""
    return caller.require(Role.MEMBER, table.club_id)


def may_see_open_link(caller: Caller, club_id: UUID) -> bool:
    """Say whether the caller may have the link at which guests ask to play, to pass it on."""
    return caller.has_role(Role.MEMBER, club_id)


def table_to_join(caller: Caller, table_id: UUID) -> Table:
    table = get_table(caller, table_id)
    require_sitting_down(caller, table)
    return table


def own_sitting(caller: Caller, table: Table) -> Sitting | None:
    """Return the sitting of the caller's seat token, or the one that they took personally."""
    seated = table.sittings.seated().select_related("player__merged_into")
    if caller.sitting_id:
        return seated.held_by(caller.sitting_id).first()
    if caller.user_id:
        return seated.filter(is_personal=True, host__user=caller.user_id).first()
    return None


def latest_sitting(caller: Caller, table: Table) -> Sitting | None:
    """Return the caller's own latest sitting at a table, even if they have left it."""
    held = (
        Sitting.objects.filter(table=table).select_related("player__merged_into").order_by("sat_at")
    )
    if caller.sitting_id:
        return held.held_by(caller.sitting_id).last()
    return (
        held.filter(is_personal=True, host__user=caller.user_id).last() if caller.user_id else None
    )


def sitting_of_token(caller: Caller) -> Sitting:
    """Return the latest sitting of the caller's token, or raise NotFound."""
    held = (
        Sitting.objects.held_by(caller.sitting_id) if caller.sitting_id else Sitting.objects.none()
    )
    return one_of(held.select_related("player__merged_into").order_by("-sat_at"), "seat")


def sitting_to_change(caller: Caller, table: Table, seat: int) -> Sitting:
    """Return the sitting in a seat, if it is the caller's own or they run the table."""
    sitting = next((each for each in sittings(table) if each.seat == seat), None)
    if sitting is None:
        raise NotFound("Nobody is in this seat.")
    if sitting.is_personal and sitting.host.user_id == caller.user_id:
        require_sitting_down(caller, table)
    elif sitting.holder_id != caller.sitting_id:
        require_running_tables(caller, table.club_id)
    return sitting


def may_host(caller: Caller, club_id: UUID, sitting: Sitting | Entrant) -> bool:
    """Say whether the caller may be given a seat's token, which opens its cards.

    That is for whoever seated the player, and for a manager once a guest's host has lost the role.
    A guest who asked for their own seat has a token that nobody else gets.
    """
    if sitting.has_own_token:
        return False
    member = caller.membership(club_id)
    if member is not None and member.pk == sitting.host_id:
        return sitting.is_personal or may_run_tables(caller, club_id)
    host = sitting.host
    has_no_host = not sitting.is_personal and bool(host.removed_at or not host.can_keep_score)
    return has_no_host and caller.has_role(Role.MANAGER, club_id)


def require_hosting(caller: Caller, club_id: UUID, sitting: Sitting | Entrant) -> Member:
    member = caller.membership(club_id)
    if member is None or not may_host(caller, club_id, sitting):
        raise Forbidden("Only whoever seated this player can be given the seat's token.")
    caller.require_unlimited()  # The new token opens the cards of the sitting's earlier hands too.
    return member


def require_seating_another(caller: Caller, club_id: UUID) -> None:
    if not may_run_tables(caller, club_id):
        raise Forbidden("Only a scorekeeper can seat someone else.", field="player")


def require_choosing_stack(caller: Caller, table: Table) -> None:
    if not may_run_tables(caller, table.club_id):
        message = f"Everyone starts this tournament with {format_grouped(table.stack)}."
        raise Forbidden(message, code="fixed_stack", field="stack")


def require_allowing_re_entry(caller: Caller, table: Table) -> None:
    if not may_run_tables(caller, table.club_id):
        message = "You were knocked out. Ask a scorekeeper to seat you again, as a re-entry."
        raise Forbidden(message, code="knocked_out")


# Hands


def may_deal(caller: Caller, table: Table) -> bool:
    """Say whether the caller may ask for the next hand, with no options."""
    if table.is_directed and table.is_dealt:
        return False
    if caller.sitting_id:
        return table.tokens_deal
    return may_run_tables(caller, table.club_id) or own_sitting(caller, table) is not None


def plays_seat(caller: Caller, live: LiveHand, seat: int | None) -> bool:
    """Say whether the seat is their token's in this hand, or one that they took personally."""
    if seat is None:
        return False
    if caller.sitting_id:
        return live.holder_id(seat) == caller.sitting_id
    return caller.user_id is not None and live.user_id(seat) == caller.user_id


def require_own_seat(caller: Caller, live: LiveHand) -> int:
    """Return the seat that the caller played in a hand, or raise Forbidden."""
    for seat in map(int, live.occupants):
        if plays_seat(caller, live, seat):
            return seat
    raise Forbidden("Only a player can show their own cards.")


def require_acting(caller: Caller, table: Table, live: LiveHand, tap: Tap) -> Member | None:
    """Let a player act for their own seat, and a scorekeeper for the table.

    Return the caller's membership, or None for a seat token.
    """
    member = caller.membership(table.club_id)
    if member is None and not (caller.sitting_id and live.seat_of(caller.sitting_id)):
        get_live_hand(caller, live.hand.public_id)  # NotFound, unless the club is public
        raise Forbidden("Only the players and the club's scorekeepers can act.")
    is_own = plays_seat(caller, live, tap.seat)
    if may_run_tables(caller, table.club_id):
        if table.is_dealt and not is_own and tap.seat and live.user_id(tap.seat):
            raise Forbidden("This member sat down personally, and acts alone.", field="seat")
    elif tap.kind in (BOARD, *WINS, UNDO) or tap.ruling:
        raise Forbidden("Only a scorekeeper can do this.", field="ruling" if tap.ruling else "type")
    elif not is_own:
        raise Forbidden("You may act for your own seat only.", field="seat")
    return member


def may_read_authors(caller: Caller, table: Table) -> bool:
    """Say whether the caller may know who sent each row of a log, and why a hand was amended."""
    return caller.has_role(Role.MEMBER, table.club_id)


def may_amend_hands(caller: Caller, table: Table) -> bool:
    """Say whether the caller may correct or void the table's hands."""
    return caller.has_role(_amending_role(table), table.club_id)


def hand_to_amend(caller: Caller, hand_id: UUID) -> LiveHand:
    live = get_live_hand(caller, hand_id)
    caller.require(_amending_role(live.table), live.table.club_id)
    return live


def _amending_role(table: Table) -> Role:
    return Role.MANAGER if table.is_dealt else Role.SCOREKEEPER
