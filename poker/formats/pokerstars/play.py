"""Holds PokerStars' phrases, and those of the sites and converters that copy its layout."""

import re
from typing import Final

from poker.cards.deck import Cards, parse_cards
from poker.engine.actions import (
    ANTE,
    BET,
    BIG_BLIND,
    BOARD,
    BUTTON_BLIND,
    CALL,
    CHECK,
    DEAD_BLIND,
    FOLD,
    LIVE_BLIND,
    MUCK,
    PUT_IN,
    RAISE,
    SHOW,
    SMALL_BLIND,
    STRADDLE,
    WAGERS,
    Action,
)
from poker.engine.board import FULL_BOARD
from poker.engine.variants import TEXAS_HOLDEM, Omaha
from poker.formats import handlers
from poker.formats.builder import HandBuilder
from poker.formats.lines import LineReader
from poker.formats.phrases import Phrases, Said, Table
from poker.formats.pokerstars.words import BOARDS, MONEY, read_fees, read_money
from poker.formats.posts import BOTH_BLINDS

SUMMARY: Final = "*** SUMMARY ***"
HOLE_CARDS: Final = "*** HOLE CARDS ***"
DECLARATION: Final = 'Burncard [observer] said, "'
"""Starts the chat line, which trackers skip, in which our exports declare their table's rules."""

_NO_NEW_ROUND: Final = ("*** 3rd STREET", "*** DEALING HANDS", "*** PRE-FLOP")
_WON: Final = re.compile(rf" won \(({MONEY})\)")
_SUMMARY_CARDS: Final = re.compile(r" (mucked|showed) \[([^\[\]]*)\]")


def read_summary(hand: HandBuilder, lines: list[str]) -> bool:
    """Read fees, cards and a pot that was kept back, and say whether the summary has its total."""
    has_total = False
    hand.line += 1
    for line in lines:
        hand.line += 1
        if "[" in line:
            if line.startswith("Seat "):
                _summary_seat(hand, line)
        elif line.startswith("Total pot"):
            fees = line.partition("|")[2]
            hand.claim.rake = read_fees(fees) if fees else None
            has_total = True
        elif line == HOLE_CARDS:
            raise ValueError("Another hand starts here without a header.")
    return has_total


def with_betting_once(lines: list[str]) -> list[str]:
    """Respell ClubGG's double board, which repeats each street and its betting for each board."""
    lines = lines.copy()
    first_at: dict[str, int] = {}
    for at, line in enumerate(lines):
        title = line.partition(" [")[0]
        if title in BOARDS and first_at.setdefault(title, at) != at:
            lines[at] = line.replace("*** ", "*** SECOND ", 1)
            betting = slice(first_at[title] + 1, at)
            if lines[betting] == lines[at + 1 : 2 * at - first_at[title]]:
                lines[betting] = [""] * len(lines[betting])
    return lines


def _summary_seat(hand: HandBuilder, line: str) -> None:
    number, _, words = line.removeprefix("Seat ").partition(": ")
    seat = int(number) if number.isdecimal() and len(number) < 3 else 0
    if seat not in hand.seats:
        return
    words = words.removeprefix(hand.seats[seat].name)
    if "pot not awarded" in words:  # a player who cashed out wins the pot for the site
        for amount in _WON.findall(words):
            hand.collect(seat, read_money(amount))
            hand.add_outside(seat, -read_money(amount))
    shown = hand.shown_by(seat)
    # An Omaha player may show two cards, and then muck or show the rest.
    if hand.variant is None or (shown and not isinstance(hand.variant, Omaha)):
        return
    if found := _SUMMARY_CARDS.search(words):
        cards = parse_cards(found[2])
        if found[1] == "mucked":
            hand.muck(seat, cards)
        elif not shown:
            hand.retract(Action(MUCK, seat))  # some converters write "mucks hand" for everybody
            _show(hand, seat, cards)
        elif not shown.issuperset(cards):
            hand.show(seat, cards)


def _street(hand: HandBuilder, line: str) -> bool:
    if line == HOLE_CARDS:
        return True
    title = line.partition(" [")[0]
    board = BOARDS.get(title.rstrip())
    if board is None and not title.endswith("***"):
        return False
    if hand.variant is None:
        if not (board or "SHOW" in title or title.startswith(_NO_NEW_ROUND)):
            hand.deal_board(())
    elif board is not None:
        cards, bracket, _ = line.rpartition("[")[2].partition("]")  # a note may follow
        if not bracket:
            raise ValueError("A street's cards should stand in brackets, such as [As Td 2c].")
        hand.deal_board(parse_cards(cards), board)
    return True


def _uncalled(hand: HandBuilder, line: str) -> bool:
    """Note a returned bet. It counts only in a walk, where converters return the big blind."""
    amount, _, rest = line.removeprefix("Uncalled bet (").partition(")")
    if not rest.startswith(" returned"):
        return False
    hand.claim.may_include_uncalled = False
    if len(hand.posts) > 1 and hand.actions and hand.actions[-1].kind in (FOLD, SHOW):
        kind, seat, blind = hand.posts[-1]
        is_walk = all(action.kind not in WAGERS for action in hand.actions)
        if is_walk and kind == BIG_BLIND and read_money(amount) == blind:
            hand.collect(seat, blind)
            hand.claim.may_include_uncalled = True
    return True


def _shows(hand: HandBuilder, said: Said) -> None:
    _show(hand, said.seat, said.cards)


def _shows_as_pokernow(hand: HandBuilder, said: Said) -> None:
    _show(hand, said.seat, parse_cards(said.text))


def _show(hand: HandBuilder, seat: int, cards: Cards) -> None:
    """Show hole cards, which some converters list as the best five of a Hold'em hand."""
    if len(cards) == FULL_BOARD and hand.variant is TEXAS_HOLDEM:
        board = {card for action in hand.actions if action.kind == BOARD for card in action.cards}
        cards = tuple([card for card in cards if card not in board])
    hand.show(seat, cards)


def _draws(hand: HandBuilder, said: Said) -> None:
    """Start a round, which single-draw games mark in no other way."""
    if hand.variant is not None:
        handlers.misspelt(hand, said)
    hand.deal_board(())


def _sits_out(hand: HandBuilder, said: Said) -> None:
    if not hand.actions:
        hand.remarks[said.seat] = f"{hand.remarks.get(said.seat, '')} is sitting out"


def _pays(hand: HandBuilder, said: Said) -> None:
    hand.add_outside(said.seat, -said.amount)


def _declares(hand: HandBuilder, said: Said) -> None:
    hand.declared = said.text


def _stray_seat(hand: HandBuilder, said: Said) -> None:
    if not hand.actions:
        raise ValueError("Seats should follow the table, like 'Seat 1: Eva (500 in chips)'.")


_END: Final = r"(?:,? and (?:is|go) all[- ]in| and has reached the \S+ cap)*(?: \(disconnect\))?"
_AMOUNT: Final = " {amount}" + _END
_POSTED: Final = "(?: of)?" + _AMOUNT
_POSTS: Final = "(?:posts (?:an? |the )?)?"
_NOTICES: Final[Table] = {
    r'collected {amount} from .*[^"]': handlers.collects,
    "shows {cards}.*": _shows,
    "(?:is sitting out|sits out|will be allowed).*": _sits_out,
    "(?:finished the tournament in {number}|wins the tournament).*": handlers.finishes,
    "(?:cashed out the hand for|Receives Cashout|Receives All-in Insurance compensation"
    r"|get \w+ compensation of all-in insurance) \(?{amount}.*": handlers.receives,
    r"(?:Pays Cashout Risk|pay premium of all-in insurance) \(?{amount}.*": _pays,
}
_PLAYER: Final[Table] = {
    "calls" + _AMOUNT: CALL,
    "(?:raises|Bet & Muck) {money} to {to}" + _END: RAISE,
    "(?:bets|Bet & Muck)" + _AMOUNT: BET,
    r"folds(?: \(disconnect\))?": FOLD,
    r"checks(?: \(disconnect\))?": CHECK,
    **_NOTICES,
    _POSTS + "antes?" + _POSTED: ANTE,
    _POSTS + "small blind" + _POSTED: SMALL_BLIND,
    _POSTS + "big blind" + _POSTED: BIG_BLIND,
    _POSTS + "button blind" + _POSTED: BUTTON_BLIND,
    _POSTS + "(?:missed|dead|missing small) blind" + _POSTED: DEAD_BLIND,
    _POSTS + "(?:second )?straddle" + _POSTED: STRADDLE,
    _POSTS + "small (?:&|and) big blinds?" + _POSTED: BOTH_BLINDS,
    "posts(?: a missed big blind)?" + _POSTED: LIVE_BLIND,
    "raises to {to}" + _END: PUT_IN,  # converters say so of a bet or a call too
    "completes it to {to}" + _END: RAISE,
    "brings[- ]in (?:for|low)" + _AMOUNT: PUT_IN,
    "mucks.*|Bet & Muck folds": handlers.mucks,
    r"shows a {text}(?<!\.)\.?": _shows_as_pokernow,
    "folds {cards}.*": handlers.folds_and_shows,
    "(?:discards|stands pat).*": _draws,
    "(?:is|has|was|will|sits|joins|leaves|said,|doesn['\u2019]t|does|re-buys|takes|adds|wins"
    "|finished|Chooses|declines|enters|received|bought|Table deposit) .*"
    "|get an all-in insurance.*": handlers.ignore,
    ".*": handlers.misspelt,
}
_TABLE: Final[Table] = {
    re.escape(DECLARATION) + '{text}"': _declares,
    '.* said, ".*(?<=")': handlers.ignore,
    "(?i:hand cancell?ed).*": handlers.cancelled,
    "(?i:Cash Drop to Pot ?: total|STP added:) {amount}.*": handlers.adds_house_chips,
    r"Seat \d.*\(.*": _stray_seat,
    "Dealt to .*|.* collected .*pot": handlers.not_seated,
}

PLAY: Final = LineReader(
    player=Phrases(_PLAYER, MONEY, read_money),
    table=Phrases(_TABLE, MONEY, read_money),
    openings={"Dealt to ": handlers.dealt_to, "*** ": _street, "Uncalled bet (": _uncalled},
    separator=": ",
    notices=Phrases(_NOTICES, MONEY, read_money),
)
