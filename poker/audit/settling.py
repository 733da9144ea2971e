"""The audit: settle a hand from its cards and bets alone, then compare with its source.

From the source it takes only the rake, money from outside the pot, a winner whose cards are
unknown, and who got an odd chip. It never invents an action and never adjusts a pot.
"""

from dataclasses import replace

from poker.audit.claims import agrees, balances, gross_winnings, payout_of, stated_payout, take_rake
from poker.audit.tally import Stakes, tally
from poker.audit.unshown import wins_by_unshown_cards, with_stated_winners
from poker.engine.actions import DEAL, Action
from poker.engine.amounts import format_amount
from poker.engine.board import STREETS, street_of
from poker.engine.hand import Hand
from poker.engine.pots import Award
from poker.engine.refusals import CardRepeated, Refusal, WrongCards
from poker.history.playback import Playback, finding_for
from poker.history.record import HandRecord
from poker.history.verdict import (
    ILLEGAL,
    INCOMPLETE,
    MISMATCH,
    OK,
    UNSUPPORTED,
    Finding,
    Payout,
    Verdict,
)


def audit(record: HandRecord) -> Verdict:
    """Return the verdict on any record; a bad one gets a status, never an exception."""
    if record.variant is None:
        return _unsupported(record)
    if record.cut_off and not record.actions:  # it may have stopped among the posts
        return _incomplete(record, "cut_off", record.cut_off)
    try:
        playback = Playback(record)
    except Refusal as refusal:
        if record.cut_off:
            return _incomplete(record, "cut_off", record.cut_off)
        return Verdict(ILLEGAL, finding_for(record, refusal, None), actions=record.actions)
    actions = [playback.step(action) for action in record.actions]
    if playback.is_broken:
        return Verdict(ILLEGAL, playback.finding, _stated_if_balanced(record), actions=actions)
    verdict = _settle(record, playback.hand, actions)
    if playback.finding is None:
        return verdict
    is_ours_to_settle = record.claim is None and not playback.is_misdealt
    payout = (
        verdict.payout
        if is_ours_to_settle
        else _stated_if_balanced(replace(record, actions=actions))
    )
    awards = verdict.awards if verdict.status == OK else []
    return Verdict(ILLEGAL, playback.finding, payout, awards=awards, actions=actions)


def public_record(record: HandRecord, verdict: Verdict) -> HandRecord:
    """Return the hand in exact form without private cards. It audits to the same result."""
    actions = verdict.actions or record.actions
    public = [action for action in actions if action.kind != DEAL]
    misdeal = record.misdeal
    finding = verdict.finding
    if finding and finding.action_index is not None:
        is_private = actions[finding.action_index].kind == DEAL
        if is_private or finding.code in (CardRepeated.code, WrongCards.code):
            before = sum([action.kind != DEAL for action in actions[: finding.action_index]])
            misdeal = max(0, min(before, len(public) - 1))
    return record.retold(public, misdeal)


def _incomplete(record: HandRecord, code: str, message: str) -> Verdict:
    lines = record.source.lines
    line = lines[-1] if lines else record.source.line
    return Verdict(INCOMPLETE, Finding(code, message, line=line or None))


def _unsupported(record: HandRecord) -> Verdict:
    if record.cut_off:
        return _incomplete(record, "cut_off", record.cut_off)
    message = f"The game is {record.game}, not Hold'em, Omaha or short deck."
    finding = Finding("unsupported_game", message, line=record.source.line or None)
    return Verdict(UNSUPPORTED, finding, _stated_if_balanced(record), actions=record.actions)


def _stated_if_balanced(record: HandRecord) -> Payout | None:
    """Return the source's result, if it balances with the bets as they are stated."""
    stakes = tally(record)
    if stakes is None or record.claim is None or record.cut_off:
        return None
    stated = stated_payout(record, record.claim, stakes)
    return stated if balances(stated, stakes) else None


def _settle(record: HandRecord, hand: Hand, actions: list[Action]) -> Verdict:
    """Pay the pots of a hand that has been played through, and compare with its source."""
    if record.cut_off:
        return _incomplete(record, "cut_off", record.cut_off)
    if hand.to_act is not None:
        return _incomplete(record, "unfinished", f"The hand stops with {hand.to_act.name} to act.")
    due = hand.next_board
    if due is not None and not hand.is_over:
        street = STREETS[street_of(hand.boards[due]) + 1]
        return _incomplete(record, "unfinished", f"The hand stops before the {street}.")

    paid = {player.seat: player.paid + player.dead for player in hand.players}
    stakes = Stakes(paid, hand.pot, hand.betting.returned)
    claim = record.claim
    stated = stated_payout(record, claim, stakes) if claim and (claim.won or claim.stacks) else None
    awards = hand.awards()
    if not all(award.shares for award in awards):
        actions += [hand.apply(win) for win in wins_by_unshown_cards(hand, awards)]
        awards = with_stated_winners(hand, hand.awards(), stated)
        if not all(award.shares for award in awards):
            return _incomplete(record, "winner_unknown", "Neither cards nor payout say who won.")

    won = gross_winnings(awards)
    chip = record.rules.chip
    if stated is not None and (
        (stated.won == won and not stated.rake)
        or (balances(stated, stakes) and agrees(stated, awards, chip=chip))
    ):
        return _ok(stated, awards, actions)
    rake = min(max(stated.rake if stated else (claim and claim.rake) or 0, 0), stakes.pot)
    payout = payout_of(take_rake(won, rake, chip=chip) if rake else won, rake, stakes, claim)
    if stated is None:
        return _ok(payout, awards, actions)
    finding = _mismatch(record, payout, stated)
    return Verdict(MISMATCH, finding, payout, stated=stated, awards=awards, actions=actions)


def _ok(payout: Payout, awards: list[Award], actions: list[Action]) -> Verdict:
    return Verdict(OK, None, payout, None, awards, actions)


def _mismatch(record: HandRecord, payout: Payout, stated: Payout) -> Finding:
    """Describe how the source's payout differs from the engine's."""
    names = {seat.number: seat.name for seat in record.seats}

    def shares(won: dict[int, int]) -> str:
        parts = [f"{format_amount(won[seat])} to {names.get(seat, f'seat {seat}')}" for seat in won]
        return " and ".join(parts) or "nothing"

    variant = record.rules.variant
    code = "wrong_winner" if {*stated.won} != {*payout.won} else "wrong_sum"
    rule = variant.ranking_rule if code == "wrong_winner" or variant.has_low else "R16"
    rake = f" after a rake of {format_amount(payout.rake)}" if payout.rake else ""
    message = f"The source pays {shares(stated.won)}; the hand pays {shares(payout.won)}{rake}."
    line = (record.claim.line if record.claim else 0) or record.source.line
    return Finding(code, message, rule, line=line or None)
