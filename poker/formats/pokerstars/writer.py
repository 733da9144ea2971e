"""Writes PokerStars text, for trackers to import."""

import hashlib
import re
from collections.abc import Callable
from typing import Final

from poker.audit.settling import audit
from poker.cards.deck import UNKNOWN
from poker.engine.actions import ANTE, BIG_BLIND, BOARD, DECISIONS, Action
from poker.engine.amounts import format_amount
from poker.engine.rules import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM
from poker.formats.base import FormatWriter, Inexpressible
from poker.formats.currencies import PLAY_MONEY, SIGNS
from poker.formats.declarations import declare, format_declared
from poker.formats.exact import UNDATED, exact_actions, payout_to_state
from poker.formats.pokerstars.header import POKERSTARS
from poker.formats.pokerstars.play import DECLARATION
from poker.formats.pokerstars.reader import read_hand
from poker.formats.pokerstars.transcript import Transcript
from poker.formats.times import EPOCH, find_zone
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import Payout, Verdict

_LIMITS: Final = {NO_LIMIT: "No Limit", POT_LIMIT: "Pot Limit", FIXED_LIMIT: "Limit"}
_GAMES: Final = {TEXAS_HOLDEM.name: "Hold'em", SHORT_DECK.name: "6+ Hold'em"}
"""PokerStars' names where they are not the variant's own title."""
_HEADER_MARK: Final = re.compile(r"(Hand|Game|Seat) #", re.I)
_LINE_BREAKS: Final = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ufeff]+")


def write_hand(
    record: HandRecord, verdict: Verdict, number: int | None, leave_out: Callable[[str], None]
) -> str:
    actions = exact_actions(record, verdict)
    payout = payout_to_state(record, verdict, leave_out)
    if payout is None:
        raise Inexpressible("PokerStars text cannot hold a hand without a result.")
    _report_gaps(record, leave_out)
    sign = "" if record.rules.tournament else SIGNS.get(record.source.currency, "")
    transcript = Transcript(record, _names(record, leave_out), sign)
    play = [
        *_heading(record, actions, sign),
        *transcript.opening(),
        *transcript.betting(actions, payout.won),
        *transcript.showdown(payout, verdict.awards),
    ]
    summary = transcript.summary(payout)

    # The table's rules are declared only if the hand would not read back right without them.
    text = _text(play + summary)
    copy = _read_back(text)
    if copy.rules.variant is record.rules.variant and _is_faithful(copy, verdict, payout):
        return text
    declared = format_declared(declare(record.rules, copy.rules))
    text = _text([*play, f'{DECLARATION}{declared}"', *summary])
    if not _is_faithful(_read_back(text), verdict, payout):
        raise Inexpressible("In PokerStars text this hand would read with another result.")
    return text


def _text(lines: list[str]) -> str:
    return "\n".join(lines) + "\n\n\n\n"


def _read_back(text: str) -> HandRecord:
    copy = read_hand(text, 1)
    if isinstance(copy, Unreadable):
        raise Inexpressible("PokerStars text cannot hold this hand's names or amounts.")
    return copy


def _is_faithful(copy: HandRecord, verdict: Verdict, payout: Payout) -> bool:
    again = audit(copy)
    stated = again.stated or again.payout
    return again.status == verdict.status and stated is not None and stated.nets == payout.nets


def _report_gaps(record: HandRecord, leave_out: Callable[[str], None]) -> None:
    if record.source.started_at is None:
        leave_out(UNDATED)
    if record.claim and record.claim.outside:
        leave_out("Chips moved outside the pot are written as cash-outs, which trackers may skip.")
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
        name = _on_one_line(seat.name) or f"Player{seat.number}"
        while name in names.values():
            name += f"_{seat.number}"
        if name != seat.name:
            leave_out(f"The name of seat {seat.number} is written as {name!r}.")
        names[seat.number] = name
    return names


def _on_one_line(name: str) -> str:
    return _HEADER_MARK.sub(r"\1 No.", _LINE_BREAKS.sub(" ", name)).strip()


def _heading(record: HandRecord, actions: list[Action], sign: str) -> list[str]:
    rules, source = record.rules, record.source
    stakes = _stakes(record, sign)
    game = f"{_GAMES.get(rules.variant.name, rules.variant.title)} {_LIMITS[rules.betting]}"
    table = _on_one_line(source.table) or "Burncard"
    if rules.tournament:
        event = _numeric(source.tournament_id or table, is_own=True)
        title = f"Tournament #{event}, Freeroll  {game} - Level I ({stakes})"
        table = table if table.startswith(f"{event} ") else f"{event} 1"
    else:
        cap = f" - {sign}{format_amount(rules.cap)} Cap - " if rules.cap else ""
        title = f" {game} ({stakes}{cap}{f' {source.currency}' if sign else ''})"
    utc = source.started_at or EPOCH
    time = f"{utc:%Y/%m/%d %H:%M:%S} UTC [{utc.astimezone(find_zone('ET')):%Y/%m/%d %H:%M:%S} ET]"
    size = max(source.table_size, record.button, *(seat.number for seat in record.seats))
    money = "" if sign or rules.tournament else f" ({PLAY_MONEY.title()})"
    return [
        f"PokerStars Hand #{_hand_number(record, actions)}: {title} - {time}",
        f"Table '{table}' {size}-max{money} Seat #{record.button} is the button",
    ]


def _stakes(record: HandRecord, sign: str) -> str:
    rules, posts = record.rules, record.posts
    low, high = rules.small_blind, rules.big_blind
    if (
        rules.variant.name == SHORT_DECK.name
        and not low
        and all(p.kind != BIG_BLIND for p in posts)
    ):
        ante = max([post.amount for post in posts if post.kind == ANTE], default=0)
        # PokerStars leaves a space after the ante, and trackers expect it.
        return f"Button Blind {sign}{format_amount(high)} - Ante {sign}{format_amount(ante)} "
    if rules.betting == FIXED_LIMIT:
        low, high = rules.least_bet, rules.late_bet
    return f"{sign}{format_amount(low)}/{sign}{format_amount(high)}"


def _hand_number(record: HandRecord, actions: list[Action]) -> str:
    """Return a number that is the same at every export, so a tracker counts the hand once."""
    source = record.source
    if source.id_is_global and source.hand_id:
        is_own = source.site == POKERSTARS
        return _numeric(source.hand_id if is_own else f"{source.site} {source.hand_id}", is_own)
    stacks = sorted((seat.number, seat.stack) for seat in record.seats)
    play = [
        (a.kind, a.seat, a.to, a.cards) for a in actions if a.kind in DECISIONS or a.kind == BOARD
    ]
    return _numeric(f"{source.site} {source.hand_id} {source.started_at} {stacks} {play}", False)


def _numeric(name: str, is_own: bool) -> str:
    """Keep PokerStars' own number, or hash a name to 15 digits, which a float holds exactly."""
    if is_own and name.isascii() and name.isdigit() and len(name) < 19:
        return name
    digest = hashlib.sha256(name.encode("utf-8", "replace")).digest()
    return str(10**14 + int.from_bytes(digest[:8]) % (9 * 10**14))


WRITER: Final = FormatWriter("pokerstars", "txt", "text/plain", write_hand)
