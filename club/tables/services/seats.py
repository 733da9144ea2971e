"""Sitting down, sitting out, buying chips and leaving."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.text import name_key
from club.members.models import Member, Player
from club.members.services.players import player_named, player_of
from club.tables import access
from club.tables.models import LedgerEntry, Movement, Sitting, Table
from club.tables.selectors import is_in_play, sittings
from club.tables.services.ledger import check_whole_chips, move_chips, stand_up
from club.tables.services.locking import lock_table, mark_changed, require_open, require_undirected
from club.tables.services.play import lock_hand
from club.tables.services.schedule import wake
from club.tables.services.tokens import new_token
from club.tables.tournaments import chips_of, last_sitting, sitting_with_chips, tournament_of
from poker.engine.amounts import format_grouped


class Seating(NamedTuple):
    """A sitting and its new seat token, of which only a digest is stored."""

    sitting: Sitting
    token: str


@transaction.atomic
def sit_down(
    *,
    caller: Caller,
    table_id: UUID,
    seat: int,
    player: str | Player | None = None,
    stack: int | None = None,
    waits_for_big_blind: bool = False,
    own_digest: str | None = None,
) -> Seating:
    """Seat the named player or, with no name, seat the calling member personally.

    One who left a tournament with chips gets those back, whatever `stack` says. `own_digest` is
    that of a token that the guest already has, and then no other is made.
    """
    table = lock_table(caller, table_id)
    member = access.require_sitting_down(caller, table)
    require_open(table)
    require_undirected(table)
    if not 1 <= seat <= table.size:
        message = f"This table has seats 1 to {table.size}."
        raise Refused(message, code="no_such_seat", field="seat", rule="B5")
    who, is_personal = _player_to_seat(caller, member, player)
    _check_free(table, seat, who)
    amount = _chips_to_buy(table, stack, 0, field="stack")
    if table.is_tournament and amount != table.stack:
        access.require_choosing_stack(caller, table)
    kept = _chips_kept(caller, table, who) if table.is_tournament else 0
    sitting = Sitting(
        table=table,
        seat=seat,
        player=who,
        host=member,
        is_personal=is_personal,
        waits_for_big_blind=waits_for_big_blind,
    )
    token = new_token(sitting, access.SEAT_TOKEN_PREFIX, own_digest)
    kind = Movement.RETURN if kept else Movement.BUY_IN
    move_chips(table, sitting, kind, kept or amount, by=member)
    mark_changed(table)
    wake(table)
    return Seating(sitting, token)


@transaction.atomic
def renew_token(*, caller: Caller, table_id: UUID, seat: int) -> Seating:
    """Give a seat a new token, which ends the old one. The caller is its host from now on."""
    table, sitting = _lock_seat(caller, table_id, seat)
    sitting.host = access.require_hosting(caller, table.club_id, sitting)
    if table.is_dealt:
        require_undirected(table)
    token = new_token(sitting, access.SEAT_TOKEN_PREFIX)
    sitting.save()
    mark_changed(table)
    return Seating(sitting, token)


@transaction.atomic
def change_seat(
    *, caller: Caller, table_id: UUID, seat: int, choices: Mapping[str, bool]
) -> Sitting:
    """Set any of a sitting's `is_away`, `waits_for_big_blind` and `straddles`."""
    table, sitting = _lock_seat(caller, table_id, seat)
    for name, value in choices.items():
        setattr(sitting, name, value)
    sitting.is_leaving = sitting.is_leaving and sitting.is_away
    sitting.save()
    _finish_change(table, sitting)
    return sitting


@transaction.atomic
def leave_seat(*, caller: Caller, table_id: UUID, seat: int) -> Sitting:
    """Cash out. A player in the hand in play is folded in turn, and leaves when it is over."""
    table, sitting = _lock_seat(caller, table_id, seat)
    require_undirected(table)
    if is_in_play(table, sitting):
        sitting.is_away = sitting.is_leaving = True
        sitting.save()
    else:
        stand_up(table, sitting, by=caller.membership(table.club_id))
    _finish_change(table, sitting)
    return sitting


@transaction.atomic
def rebuy(*, caller: Caller, table_id: UUID, seat: int, amount: int | None = None) -> LedgerEntry:
    """Add chips to a stack. Those bought during a hand play from the next one."""
    table, sitting = _lock_seat(caller, table_id, seat)
    if table.is_tournament:
        access.require_running_tables(caller, table.club_id)
    require_undirected(table)
    bought = _chips_to_buy(table, amount, sitting.stack, field="amount")
    entry = move_chips(table, sitting, Movement.REBUY, bought, by=caller.membership(table.club_id))
    mark_changed(table)
    wake(table)
    return entry


@transaction.atomic
def fold_for(*, caller: Caller, table_id: UUID, seat: int) -> Sitting:
    """As the host of a dealt table, fold a player's hand in their turn. They are dealt the next."""
    table, sitting = _lock_seat(caller, table_id, seat)
    access.require_running_tables(caller, table.club_id)
    if not (table.is_dealt and table.current and is_in_play(table, sitting)):
        raise Conflict(f"{sitting} is in no dealt hand now.", code="not_in_hand")
    mark_changed(table)
    lock_hand(table.current.hand.public_id).set_absent(seat, True)
    sitting.refresh_from_db()
    return sitting


@transaction.atomic
def recount(*, caller: Caller, table_id: UUID, seat: int, stack: int) -> LedgerEntry:
    """Set a stack to what really lies on the table, and record the difference."""
    table, sitting = _lock_seat(caller, table_id, seat)
    member = access.require_running_tables(caller, table.club_id)
    if table.is_dealt:
        raise Conflict("The stacks at a dealt table are exact.", code="recorded_only")
    if is_in_play(table, sitting):
        raise Conflict("Count the stack once the hand is over.", code="hand_in_play")
    check_whole_chips(table, stack, field="stack")
    if table.current:
        sitting.counted_after = max(sitting.counted_after, table.current.number)
    sitting.is_estimated = False
    entry = move_chips(table, sitting, Movement.COUNT, stack - sitting.stack, by=member)
    mark_changed(table)
    return entry


def _lock_seat(caller: Caller, table_id: UUID, seat: int) -> tuple[Table, Sitting]:
    """Lock a table, and return it with the sitting in a seat that the caller may change."""
    table = lock_table(caller, table_id)
    return table, access.sitting_to_change(caller, table, seat)


def _player_to_seat(
    caller: Caller, member: Member, who: str | Player | None
) -> tuple[Player, bool]:
    """Return the player who is to sit down, and whether that is the member personally."""
    if who is not None and access.may_run_tables(caller, member.club_id):
        return player_named(club=member.club, name=who) if isinstance(who, str) else who, False
    own = player_of(member=member)
    if who is not None and name_key(str(who)) != name_key(own.current.name):
        access.require_seating_another(caller, member.club_id)
    return own, True


def _check_free(table: Table, seat: int, who: Player) -> None:
    """Raise Conflict if the seat is taken, or the player has another at this table."""
    for other in sittings(table):
        if other.seat == seat:
            raise Conflict(f"{other} is in seat {seat}.", code="seat_taken", field="seat")
        if other.player.current_id == who.current_id:
            message = f"{other} is in seat {other.seat} already."
            raise Conflict(message, code="already_seated", field="player")


def _chips_kept(caller: Caller, table: Table, player: Player) -> int:
    """Return the chips with which a player left the tournament, or 0 if they are to buy in.

    For one who was knocked out that is a re-entry, which may be refused.
    """
    tournament = tournament_of(table)
    if seated := sitting_with_chips(tournament, player.current_id):
        message = f"{seated} has chips at {seated.table.name}. Leave that seat first, to move them."
        raise Conflict(message, code="already_seated", field="player")
    last = last_sitting(tournament, player.current_id)
    if last is None:
        return 0
    if chips := chips_of(last):
        return chips
    if tournament.players_left < 2:
        message = f"{last} was knocked out, and the tournament has been won."
        raise Conflict(message, code="tournament_over")
    access.require_allowing_re_entry(caller, table)
    return 0


def _chips_to_buy(table: Table, amount: int | None, stack: int, *, field: str) -> int:
    if amount is not None and amount <= 0:
        raise Invalid("The amount must be more than nothing.", field=field)
    amount, allowed = amount or table.buy_ins.offered(stack), table.buy_ins.allowed(stack)
    if amount not in allowed:
        limit = f"at least {format_grouped(allowed.start)}"
        if not allowed or amount >= allowed.stop:
            limit = f"what makes a stack of {format_grouped(table.max_buy_in)} at most"
        raise Refused(f"A buy-in here is {limit}.", code="buy_in_limit", field=field)
    check_whole_chips(table, amount, field=field)
    return amount


def _finish_change(table: Table, sitting: Sitting) -> None:
    """Save the table, and tell its dealer whether to wait for this player."""
    mark_changed(table)
    wake(table)
    if table.current and table.is_dealt and is_in_play(table, sitting):
        play = lock_hand(table.current.hand.public_id)
        is_absent = sitting.is_leaving or (sitting.is_away and table.is_tournament)
        play.set_absent(sitting.seat, is_absent)
        sitting.refresh_from_db()
