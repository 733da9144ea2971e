"""Reads PokerStars text, and the same layout from GGPoker, other sites and trackers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from poker.engine.actions import BIG_BLIND, STRADDLE
from poker.engine.player import Seat
from poker.engine.rules import BUTTON_BIG_BLIND, FREE_STRADDLES, SHOW_ANY_TIME, Rules
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM
from poker.formats.base import FormatReader, Item
from poker.formats.declarations import apply_declared, parse_declared
from poker.formats.games import counted_variant, with_whole_hands
from poker.formats.pokerstars import settings
from poker.formats.pokerstars.header import (
    GGPOKER,
    GameHeader,
    TableHeader,
    read_hand_id,
    read_header,
    read_table,
    with_variant,
)
from poker.formats.pokerstars.play import SUMMARY, HandBody
from poker.formats.pokerstars.posts import name_posts
from poker.formats.pokerstars.starts import find_starts, is_newest_first, recognises
from poker.formats.pokerstars.words import OUT_OF_HAND
from poker.formats.text import Text
from poker.history.record import HandRecord, Source, Unreadable

_LAST_YEAR_OF_BUTTON_BIG_BLIND: Final = 2006
_LONGEST_LINE: Final = 1000
_FRACTION: Final = re.compile(r"\.0?[1-9]")
_NO_TABLE: Final = TableHeader("", 0, 0)


def read(text: Text) -> Iterator[Item]:
    for line, section in text.sections(find_starts, backwards=is_newest_first(text.head)):
        yield read_hand(section, line)


def read_hand(section: str, first_line: int) -> HandRecord | Unreadable:
    lines = [line.strip() for line in section.rstrip().split("\n")]
    if lines[0].startswith(">"):  # quoted in a mail or on a forum
        lines = [line.lstrip("> \t") for line in lines]
    hand_id = read_hand_id(lines[0])
    at = 0
    try:
        if hand_id is None:
            raise ValueError("The header that should precede this line is missing or damaged.")
        game, started_at = read_header(lines[0])
        at = 1
        while at < len(lines) and not lines[at]:
            at += 1
        table = read_table(lines[at][:_LONGEST_LINE]) if at + 1 < len(lines) else _NO_TABLE
    except ValueError as error:
        return _unreadable(error, lines[at], first_line + at, hand_id)

    source = Source(
        site=game.site,
        hand_id=hand_id,
        id_is_global=True,
        started_at=started_at,
        table=table.name,
        table_size=table.size,
        currency=game.currency,
        line=first_line,
    )
    play = HandBody(first_line + at, game.variant)
    if len(section) > _LONGEST_LINE * 3:  # so that no cache keeps more than a line's worth
        lines = [line[:_LONGEST_LINE] for line in lines]
    try:
        cut_off = _read_play(play, lines, at + 1)
        if game.variant is not TEXAS_HOLDEM:
            variant = counted_variant(game.variant, play.actions)
            if variant is not game.variant:
                game, play = with_variant(game, variant), HandBody(first_line + at, variant)
                _read_play(play, lines, at + 1)
            if variant is not None:
                play.actions = with_whole_hands(variant, play.actions)
        has_fractions = _FRACTION.search(section) is not None
        return _record(play, game, table.button, source, cut_off, has_fractions)
    except ValueError as error:
        return _unreadable(error, lines[play.line - first_line], play.line, hand_id)


def _unreadable(error: ValueError, text: str, line: int, hand_id: str | None) -> Unreadable:
    return Unreadable(f"{error} The line reads {text[:120]!r}.", line, hand_id)


def _read_play(play: HandBody, lines: list[str], start: int) -> str:
    """Read the hand's body, and return why it is incomplete, or "" if it is whole."""
    try:
        summary = lines.index(SUMMARY, start)
    except ValueError:
        play.read(lines[start:-1])  # the last line may itself be cut short
    else:
        play.read(lines[start:summary])
        play.read_summary(lines[summary + 1 :])
    if play.is_cancelled:
        return "The site cancelled the hand."
    return "" if play.has_total else "The hand's text stops before its summary."


def _record(
    play: HandBody, game: GameHeader, button: int, source: Source, cut_off: str, has_fractions: bool
) -> HandRecord:
    seats = sorted(_dealt_in(play, game) if play.remarks else play.seats)
    small_blind, big_blind = settings.blinds_of(game, seats, play.posts)
    posts = name_posts(
        play.posts, big_blind, is_heads_up=len(seats) == 2, is_short_deck=game.variant is SHORT_DECK
    )
    in_cents = has_fractions and settings.counts_cents(game, seats, posts, play.actions)
    rules = settings.usual_rules(game, small_blind, big_blind, in_cents)

    source.tournament_id = game.tournament_id
    source.hero = _hero(play)
    source.anonymous = game.site == GGPOKER
    source.places = play.places or None
    source.lines = play.action_lines
    claim = None if cut_off else play.claim
    record = HandRecord(
        rules, seats, button, posts, play.actions, claim, source, game.name, cut_off
    )
    record.rules = _unusual_rules(record, play)
    return record


def _dealt_in(play: HandBody, game: GameHeader) -> list[Seat]:
    idle = {
        seat
        for seat, remark in play.remarks.items()
        # In a tournament an absent player is dealt in all the same (R25).
        if OUT_OF_HAND in remark or ("sitting out" in remark and not game.tournament_id)
    }
    idle -= {post.seat for post in play.posts} | {action.seat for action in play.actions}
    return [seat for seat in play.seats if seat.number not in idle]


def _hero(play: HandBody) -> int | None:
    if len(play.dealt) == 1:
        return play.dealt[0]
    for seat, remark in play.remarks.items():
        if "[hero]" in remark:
            return seat
    return None


def _unusual_rules(record: HandRecord, play: HandBody) -> Rules:
    rules, posts, started_at = record.rules, record.posts, record.source.started_at
    if len(posts) != 2 or posts[1].kind != BIG_BLIND:
        if any(post.kind == STRADDLE for post in posts):
            rules = replace(rules, straddle=True, house=rules.house | {FREE_STRADDLES})
        if settings.is_bomb_pot(posts, record.actions) and not rules.tournament:
            rules = replace(rules, bomb_pot=True)
    if play.boards > 1:
        if settings.has_betting_on_boards(record.actions):
            rules = replace(rules, boards=play.boards)
        else:
            rules = replace(rules, runs=play.boards)
    if started_at and started_at.year <= _LAST_YEAR_OF_BUTTON_BIG_BLIND:
        rules = replace(rules, house=rules.house | {BUTTON_BIG_BLIND})
    if play.has_shown_fold:
        rules = replace(rules, house=rules.house | {SHOW_ANY_TIME})
    if play.declaration:
        rules = apply_declared(rules, parse_declared(play.declaration))
    return rules


READER: Final = FormatReader(
    "pokerstars",
    "PokerStars and GGPoker hand histories",
    recognises,
    read,
    find_starts,
    is_newest_first,
)
