"""Writes PokerStars text, for trackers to import."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from poker.audit.settling import audit
from poker.cards.deck import UNKNOWN
from poker.engine.actions import ANTE, BIG_BLIND, SMALL_BLIND, TABLE_ANTE, Action
from poker.engine.rules import FIXED_LIMIT
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM
from poker.formats.base import FormatWriter, Inexpressible
from poker.formats.currencies import SIGNS
from poker.formats.declarations import declare, declare_outside, format_declared, with_house
from poker.formats.exact import (
    NO_CASH_OUT_FEE,
    UNDATED,
    check_seat_numbers,
    exact_actions,
    payout_to_list,
    split_outside,
)
from poker.formats.pokerstars.heading import heading, on_one_line
from poker.formats.pokerstars.play import DECLARATION
from poker.formats.pokerstars.reader import HOUSE, read_hand
from poker.formats.pokerstars.transcript import Transcript
from poker.history.playback import Playback
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import Verdict

_PLAIN_NAME: Final = re.compile(r"(?!Seat |Table |Dealt to )[\w.'-]+(?: [\w.'-]+)*")


def write_hand(
    record: HandRecord, verdict: Verdict, number: int | None, leave_out: Callable[[str], None]
) -> str:
    actions = exact_actions(record, verdict)
    payout = payout_to_list(record, verdict, leave_out, "PokerStars text")
    check_seat_numbers(record)
    cash_outs, others = split_outside(record, payout)
    if cash_outs:
        leave_out(NO_CASH_OUT_FEE)
    if others:
        leave_out("What was won or lost outside the pot is only in a line that trackers skip.")
    _report_gaps(record, leave_out)
    sign = "" if record.rules.tournament else SIGNS.get(record.source.currency, "")
    transcript = Transcript(record, _names(record, leave_out), sign, cash_outs)
    play = [
        *heading(record, actions, sign),
        *transcript.opening(),
        *transcript.betting(actions, payout.won),
        *transcript.showdown(payout, verdict.awards),
    ]
    summary = transcript.summary(payout)

    # The table's rules are declared only if the hand would not read back right without them.
    text = _text(play + summary)
    if _is_ordinary(record, verdict):
        return text
    copy = _read_back(text)
    if copy.rules.variant is record.rules.variant and _is_faithful(copy, verdict):
        return text
    declared = format_declared(declare(record.rules, copy.rules) | declare_outside(others))
    text = _text([*play, f'{DECLARATION}{declared}"', *summary])
    if not _is_faithful(_read_back(text), verdict):
        raise Inexpressible("In PokerStars text this hand would read with another result.")
    return text


def _text(lines: list[str]) -> str:
    return "\n".join(lines) + "\n\n\n\n"


def _is_ordinary(record: HandRecord, verdict: Verdict) -> bool:
    """Say whether a hand is so usual that it is sure to read back, which costs more to try."""
    rules, awards = record.rules, verdict.awards
    return (
        verdict.finding is None
        and len(awards) == 1
        and len(awards[0].shares) == 1
        and not (record.claim and record.claim.outside)
        and rules.variant.name != SHORT_DECK.name
        and rules.betting != FIXED_LIMIT
        and not (rules.cap or rules.min_bet)
        and _has_usual_posts(record)
        and all(_is_plain(seat.name) for seat in record.seats)
        and (rules.house <= HOUSE or _is_legal_at_pokerstars(record, verdict.actions))
    )


def _has_usual_posts(record: HandRecord) -> bool:
    """Say whether the posts are both blinds in full, and at most everyone's ante or the table's."""
    rules, posts = record.rules, record.posts
    blinds = [(post.kind, post.amount) for post in posts if post.kind not in (ANTE, TABLE_ANTE)]
    antes = [post.kind for post in posts if post.kind in (ANTE, TABLE_ANTE)]
    return blinds == [(SMALL_BLIND, rules.small_blind), (BIG_BLIND, rules.big_blind)] and (
        not antes or antes == [TABLE_ANTE] or antes == [ANTE] * len(record.seats)
    )


@lru_cache(maxsize=1024)
def _is_plain(name: str) -> bool:
    return _PLAIN_NAME.fullmatch(name) is not None


def _is_legal_at_pokerstars(record: HandRecord, actions: list[Action]) -> bool:
    playback = Playback(record, with_house(record.rules, HOUSE))
    for action in actions:
        playback.step(action)
    return playback.finding is None


def _read_back(text: str) -> HandRecord:
    copy = read_hand(text, 1)
    if isinstance(copy, Unreadable):
        raise Inexpressible("PokerStars text cannot hold this hand's names or amounts.")
    return copy


def _is_faithful(copy: HandRecord, verdict: Verdict) -> bool:
    return _result(audit(copy)) == _result(verdict)


def _result(verdict: Verdict) -> tuple[str, list[dict[int, int]]]:
    """Return the status, the nets that stand and, in a mismatch, those that the source states."""
    return verdict.status, [payout.nets for payout in (verdict.payout, verdict.stated) if payout]


def _report_gaps(record: HandRecord, leave_out: Callable[[str], None]) -> None:
    if record.source.started_at is None:
        leave_out(UNDATED)
    if record.rules.bomb_pot or record.rules.boards > 1:
        leave_out("Trackers may refuse a bomb pot or a double board in PokerStars text.")
    if record.rules.variant.trips_beat_straight:
        leave_out("That three of a kind beats a straight is only in a line that trackers skip.")
    if record.variant is not TEXAS_HOLDEM and any(
        UNKNOWN in cards for cards in record.hole_cards().values()
    ):
        leave_out("Hole cards that are known only in part are written only for a mucked hand.")


def _names(record: HandRecord, leave_out: Callable[[str], None]) -> dict[int, str]:
    """Return a name for each seat that is unique, is on one line and looks like no header."""
    names: dict[int, str] = {}
    for seat in record.seats:
        name = on_one_line(seat.name) or f"Player{seat.number}"
        while name in names.values():
            name += f"_{seat.number}"
        if name != seat.name:
            leave_out(f"The name of seat {seat.number} is written as {name!r}.")
        names[seat.number] = name
    return names


WRITER: Final = FormatWriter("pokerstars", "txt", "text/plain", write_hand)
