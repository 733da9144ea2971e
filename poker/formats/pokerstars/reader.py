"""Reads PokerStars text, and the same layout from GGPoker, other sites and trackers."""

from collections.abc import Iterator
from typing import Final

from poker.engine import rules
from poker.engine.actions import BIG_BLIND, BUTTON_BLIND, SMALL_BLIND
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM
from poker.formats.base import FormatReader, Item
from poker.formats.builder import CENT, HandBuilder
from poker.formats.currencies import PLAY_MONEY
from poker.formats.declarations import apply_declared, declared_outside, parse_declared
from poker.formats.lines import fault_at, read_seats, split_lines
from poker.formats.pokerstars.header import (
    CLUBGG,
    GGPOKER,
    GameHeader,
    TableHeader,
    names_zone,
    read_hand_id,
    read_header,
    read_table,
)
from poker.formats.pokerstars.play import PLAY, SUMMARY, read_summary, with_betting_once
from poker.formats.pokerstars.starts import find_starts, is_newest_first, recognises
from poker.formats.pokerstars.words import OUT_OF_HAND, read_seat
from poker.formats.text import Text
from poker.history.record import HandRecord, Source, Unreadable

HOUSE: Final = frozenset(
    {
        rules.RAISE_UNANSWERED,
        rules.MUCK_ALL_IN,
        rules.FOLD_ABSENT_ALL_IN,
        rules.MATCH_ALL_IN_ONLY,
        rules.COMPLETE_SHORT_BET,
    }
)
_LAST_YEAR_OF_BUTTON_BIG_BLIND: Final = 2006
_NO_TABLE: Final = TableHeader("", 0, 0)


def read(text: Text) -> Iterator[Item]:
    for line, section in text.sections(find_starts, backwards=is_newest_first(text.head)):
        yield read_hand(section, line)


def read_hand(section: str, first_line: int) -> HandRecord | Unreadable:
    lines = split_lines(section)
    hand_id = read_hand_id(lines[0])
    hand = HandBuilder(Source(hand_id=hand_id, id_is_global=True, line=first_line), HOUSE)
    try:
        game = _read_heading(hand, lines)
        _read_play(hand, lines[hand.line - first_line + 1 :])
        if hand.source.currency not in ("", PLAY_MONEY):
            hand.chip = CENT
        return _record(hand, game)
    except ValueError as error:
        return Unreadable(fault_at(error, lines[hand.line - first_line]), hand.line, hand_id)


def _read_heading(hand: HandBuilder, lines: list[str]) -> GameHeader:
    """Read the header and the table's line."""
    source = hand.source
    if source.hand_id is None:
        raise ValueError("The header that should precede this line is missing or damaged.")
    game, source.started_at = read_header(lines[0])
    source.zone_is_unknown = source.started_at is not None and not names_zone(lines[0])
    at = 1
    while at < len(lines) and not lines[at]:
        at += 1
    table = _NO_TABLE
    if at + 1 < len(lines):
        hand.line += at
        table = read_table(lines[at])
    source.site, source.currency = game.site, game.currency
    source.tournament_id, source.level, source.buy_in = game.tournament_id, game.level, game.buy_in
    source.anonymous = game.site in (GGPOKER, CLUBGG)
    source.table, source.table_size, hand.button = table
    hand.game, hand.variant = game.name, game.variant
    hand.betting, hand.cap = game.betting, game.cap
    hand.tournament = bool(game.tournament_id)
    if game.is_no_limit_after_flop:
        hand.house |= {rules.NO_LIMIT_AFTER_FLOP}
    return game


def _read_play(hand: HandBuilder, lines: list[str]) -> None:
    """Read the hand from its seats to its end."""
    hand.claim.may_include_uncalled = True
    if hand.source.site == CLUBGG:
        lines = with_betting_once(lines)
    try:
        summary = lines.index(SUMMARY)
    except ValueError:
        summary = max(0, len(lines) - 1)  # the last line may itself be cut short
    PLAY.read(hand, read_seats(hand, lines[:summary], read_seat))
    if not read_summary(hand, lines[summary + 1 :]) and not hand.cut_off:
        hand.cut_off = "The hand's text stops before its summary."


def _record(hand: HandBuilder, game: GameHeader) -> HandRecord:
    source = hand.source
    if hand.remarks:
        _heed_remarks(hand)
    if len(hand.dealt) == 1:
        source.hero = hand.dealt[0]
    hand.small_blind, hand.big_blind = _blinds(hand, game)
    if game.betting == rules.FIXED_LIMIT and game.low_stake:
        hand.big_bet = game.high_stake
    hand.name_posts()
    if source.started_at and source.started_at.year <= _LAST_YEAR_OF_BUTTON_BIG_BLIND:
        hand.house |= {rules.BUTTON_BIG_BLIND}
    record = hand.record()
    if hand.declared:
        declared = parse_declared(hand.declared)
        record.rules = apply_declared(record.rules, declared)
        for seat, gain in declared_outside(declared):
            hand.add_outside(seat, gain)
    return record


def _heed_remarks(hand: HandBuilder) -> None:
    absent = []
    for seat, remark in hand.remarks.items():
        # In a tournament an absent player is dealt in all the same (R25).
        if OUT_OF_HAND in remark or ("sitting out" in remark and not hand.tournament):
            absent.append(seat)
        if "[hero]" in remark:
            hand.source.hero = seat
    hand.unseat_idle(absent)


def _blinds(hand: HandBuilder, game: GameHeader) -> tuple[int, int]:
    """Return the small and big blind: the header's, unless only the posts can tell."""
    low, high = game.low_stake, game.high_stake
    if game.variant is SHORT_DECK and _has_button_blind(hand, game):
        posted = hand.full_post(BUTTON_BLIND)
        is_stated = game.site != GGPOKER and not low  # GGPoker's figure may be the ante
        return 0, (high or posted) if is_stated else (posted or high)
    if game.variant is not None and not high and game.variant is not TEXAS_HOLDEM:
        return hand.full_post(SMALL_BLIND), hand.full_post(BIG_BLIND)
    if game.betting == rules.FIXED_LIMIT:
        return hand.full_post(SMALL_BLIND) or low // 2, low
    if game.site in (GGPOKER, CLUBGG) and game.tournament_id:  # the header can be a level ahead
        return hand.full_post(SMALL_BLIND) or low, hand.full_post(BIG_BLIND) or high
    return low, high


def _has_button_blind(hand: HandBuilder, game: GameHeader) -> bool:
    """Say whether short deck is played with a button blind, even if the button could not pay."""
    kinds = {post.kind for post in hand.posts}
    return BUTTON_BLIND in kinds or not (game.low_stake or BIG_BLIND in kinds)


READER: Final = FormatReader(
    "pokerstars",
    "PokerStars and GGPoker hand histories",
    recognises,
    read,
    find_starts,
    is_newest_first,
)
