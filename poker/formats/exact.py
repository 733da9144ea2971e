"""Gives every writer a hand's actions in exact form, and the payout to state."""

from collections.abc import Callable
from typing import Final

from poker.engine.actions import FOLD, Action
from poker.engine.refusals import Refusal
from poker.formats.base import Inexpressible
from poker.formats.times import EPOCH
from poker.history.playback import Playback
from poker.history.record import HandRecord
from poker.history.verdict import Payout, Verdict

UNDATED: Final = f"The hand has no date, so it is dated {EPOCH:%Y-%m-%d}."
NO_CASH_OUT_FEE: Final = "The fee for a cash-out is not kept, so it is written as 0."


def exact_actions(record: HandRecord, verdict: Verdict) -> list[Action]:
    """Return the actions with exact amounts. Another game or a broken hand is Inexpressible."""
    if record.variant is None:
        raise Inexpressible(f"Only Hold'em, Omaha and short deck are written, not {record.game}.")
    if verdict.finding is None:
        return verdict.actions
    try:
        playback = Playback(record)
    except Refusal as refusal:
        raise Inexpressible(f"The hand cannot be followed: {refusal.message}") from None
    actions = [playback.step(action) for action in record.actions]
    if playback.is_broken:
        raise Inexpressible(f"The hand cannot be followed: {verdict.finding.message}")
    return actions


def payout_to_state(
    record: HandRecord, verdict: Verdict, leave_out: Callable[[str], None]
) -> Payout | None:
    """Return the payout that the source stated, right or wrong, or else the engine's."""
    payout = verdict.stated or verdict.payout
    if record.cut_off:
        leave_out(f"Only the play is written. {record.cut_off}")
    elif payout is None and record.claim is not None:
        leave_out("The stated payout is not written, since the play does not lead to it.")
    if record.source.unplaced_cards:
        leave_out("The exporter's hole cards are not written, since their seat is unknown.")
    if record.misdeal is not None:
        leave_out("That a hole card was dealt twice is not written.")
    return payout


def payout_to_list(
    record: HandRecord, verdict: Verdict, leave_out: Callable[[str], None], title: str
) -> Payout:
    """Return the payout for a format that lists who won what, or raise Inexpressible."""
    payout = payout_to_state(record, verdict, leave_out)
    if payout is None:
        raise Inexpressible(f"{title} cannot hold a hand without a result.")
    if verdict.stated is not None and not (
        payout.won and all(won > 0 and seat in payout.nets for seat, won in payout.won.items())
    ):
        raise Inexpressible(
            f"{title} cannot hold a payout to nobody, to an empty seat, or of less than nothing."
        )
    return payout


def check_seat_numbers(record: HandRecord) -> None:
    """Raise Inexpressible unless the seats and the button have numbers of up to two digits."""
    if not 0 <= record.button < 100 or any(seat.number >= 100 for seat in record.seats):
        raise Inexpressible("A seat or the button has a number that is not from 0 to 99.")


def split_outside(record: HandRecord, payout: Payout) -> tuple[dict[int, int], dict[int, int]]:
    """Return by seat what cash-outs paid in place of the pot, and other gains outside the pot.

    A record keeps only each seat's gain. It was a cash-out if the site paid it, and the player
    showed down and was left with no more than the pot. Bounties pass between players instead.
    """
    outside = record.claim.outside if record.claim else {}
    cash_outs: dict[int, int] = {}
    others: dict[int, int] = {}
    for seat, gain in outside.items():
        paid = payout.won.get(seat, 0) + gain
        if sum(outside.values()) and 0 < paid <= payout.pot and _shows_down(record, seat):
            cash_outs[seat] = paid
        elif gain and seat in payout.nets:
            others[seat] = gain
    return cash_outs, others


def _shows_down(record: HandRecord, seat: int) -> bool:
    folded = [action.seat for action in record.actions if action.kind == FOLD]
    return seat in record.shown_cards() and seat not in folded
