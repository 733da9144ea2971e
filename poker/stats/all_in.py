"""All-in adjusted results: what each player would collect on average, pot by pot."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import NamedTuple

from poker.cards.deck import UNKNOWN, Cards, are_known
from poker.engine.board import FULL_BOARD
from poker.engine.pots import Pot
from poker.engine.variants import TEXAS_HOLDEM, Variant
from poker.history.playback import Playback
from poker.history.record import HandRecord
from poker.history.verdict import Verdict
from poker.odds.equity import pot_shares


class RunOut(NamedTuple):
    """The hands, boards and pots at the moment when an all-in ended the betting."""

    hands: dict[int, Cards]
    """The hole cards of those still in, by seat."""
    boards: list[Cards]
    pots: list[Pot]
    variant: Variant = TEXAS_HOLDEM


def find_run_out(record: HandRecord, verdict: Verdict) -> RunOut | None:
    """Return the hand's all-in, if it qualifies for adjusting. Only shown cards count."""
    variant = record.variant
    if variant is None or verdict.payout is None:
        return None
    # A player who cashes out is paid a fixed price, and leaves nothing to chance.
    if record.claim and sum(record.claim.outside.values()):
        return None
    playback = Playback(record)
    for action in verdict.actions:
        playback.step(action)
    hand = playback.hand
    live = [player for player in hand.players if not player.folded]
    if playback.is_broken or len(live) < 2 or hand.felt.shared == FULL_BOARD:
        return None
    least_stake = min([player.paid for player in live])
    if any(player.folded and player.paid >= least_stake for player in hand.players):
        return None
    boards = [tuple(board[: hand.felt.shared]) for board in hand.boards[: record.rules.boards]]
    hands = {player.seat: player.shown for player in live}
    are_whole = all(len(each) == variant.hole_cards and are_known(each) for each in hands.values())
    if not are_whole or any(UNKNOWN in board for board in boards):
        return None
    return RunOut(hands, boards, hand.pots(), variant)


def expected_shares(run_out: RunOut) -> dict[int, Fraction]:
    """Return the part of all the chips in the pots that each seat can expect."""
    seats, hands = list(run_out.hands), list(run_out.hands.values())
    contests = [[seats.index(seat) for seat in pot.seats] for pot in run_out.pots]
    on_boards = tuple([card for board in run_out.boards for card in board])
    whole = sum([pot.amount for pot in run_out.pots]) * len(run_out.boards)
    expected = dict.fromkeys(seats, Fraction(0))
    for board in run_out.boards:
        by_pot = pot_shares(hands, board, contests, dead=on_boards, variant=run_out.variant)
        for pot, shares in zip(run_out.pots, by_pot, strict=True):
            for seat, share in zip(seats, shares, strict=True):
                expected[seat] += share * pot.amount / whole
    return expected


def adjusted_nets(record: HandRecord, verdict: Verdict) -> dict[int, int]:
    """Return each seat's all-in adjusted result, or its net if the hand does not qualify.

    The rake comes off every share in proportion, so these add up to what the nets do.
    """
    payout = verdict.payout
    if payout is None:
        return {}
    run_out = find_run_out(record, verdict)
    if run_out is None:
        return dict(payout.nets)
    expected = apportion(sum(payout.won.values()), expected_shares(run_out))
    return {
        seat: net - payout.won.get(seat, 0) + expected.get(seat, 0)
        for seat, net in payout.nets.items()
    }


def chance_of(record: HandRecord, verdict: Verdict, seat: int, luck: int) -> float:
    """Return the part of its pots that a seat could expect; `luck` is its net less adjusted."""
    run_out, payout = find_run_out(record, verdict), verdict.payout
    if run_out is None or payout is None:
        return 0.0
    contested = sum([pot.amount for pot in run_out.pots if seat in pot.seats])
    after_rake = contested * sum(payout.won.values()) / sum([pot.amount for pot in run_out.pots])
    return (payout.won.get(seat, 0) - luck) / after_rake if after_rake else 0.0


def apportion(amount: int, shares: Mapping[int, Fraction]) -> dict[int, int]:
    """Divide an amount in whole parts by largest remainder; ties go to the first listed."""
    parts = {seat: floor(amount * share) for seat, share in shares.items()}
    by_remainder = sorted(shares, key=lambda seat: parts[seat] - amount * shares[seat])
    for seat in by_remainder[: amount - sum(parts.values())]:
        parts[seat] += 1
    return parts
