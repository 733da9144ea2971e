"""Writes a hand's first two lines in PokerStars' words."""

import re
from datetime import datetime
from functools import lru_cache
from typing import Final

from poker.engine.actions import ANTE, BIG_BLIND, Action
from poker.engine.amounts import format_amount
from poker.engine.rules import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM
from poker.formats.currencies import PLAY_MONEY, SIGNS
from poker.formats.numbering import BURNCARD, pokerstars_number, tournament_number
from poker.formats.times import EPOCH, find_zone
from poker.history.record import BuyIn, HandRecord
from poker.ordinals import roman

_LIMITS: Final = {NO_LIMIT: "No Limit", POT_LIMIT: "Pot Limit", FIXED_LIMIT: "Limit"}
_GAMES: Final = {TEXAS_HOLDEM.name: "Hold'em", SHORT_DECK.name: "6+ Hold'em"}
"""PokerStars' names where they are not the variant's own title."""
_HEADER_MARK: Final = re.compile(r"(Hand|Game|Seat) #", re.I)
_LINE_BREAKS: Final = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ufeff]+")
_PADDED: Final = [f"{number:02}" for number in range(60)]
_TABLE_NUMBER: Final = re.compile(r"(?<!\d)\d{1,4}$", re.ASCII)


def heading(record: HandRecord, actions: list[Action], sign: str) -> list[str]:
    """Return the header and the table's line. A level or buy-in that is unknown is left out."""
    rules, source = record.rules, record.source
    stakes = _stakes(record, sign)
    game = f"{_GAMES.get(rules.variant.name, rules.variant.title)} {_LIMITS[rules.betting]}"
    table = on_one_line(source.table) or BURNCARD
    if rules.tournament:
        event = tournament_number(source)
        buy_in = f"{_buy_in(source.buy_in)} " if source.buy_in else ""
        level = f" - Level {roman(source.level)}" if source.level else ""
        title = f"Tournament #{event}, {buy_in}{game}{level} ({stakes})"
        number = _TABLE_NUMBER.search(table)
        table = f"{event} {number[0] if number else 1}"
    else:
        cap = f" - {sign}{format_amount(rules.cap)} Cap - " if rules.cap else ""
        title = f" {game} ({stakes}{cap}{f' {source.currency}' if sign else ''})"
    utc = source.started_at or EPOCH
    time = f"{_time(utc)} UTC [{_time(utc.astimezone(find_zone('ET')))} ET]"
    size = max([source.table_size, record.button] + [seat.number for seat in record.seats])
    money = "" if sign or rules.tournament else f" ({PLAY_MONEY.title()})"
    return [
        f"PokerStars Hand #{pokerstars_number(record, actions)}: {title} - {time}",
        f"Table '{table}' {size}-max{money} Seat #{record.button} is the button",
    ]


@lru_cache(maxsize=1024)
def on_one_line(name: str) -> str:
    """Return a name with nothing in it that would break a line or start a hand."""
    return _HEADER_MARK.sub(r"\1 No.", _LINE_BREAKS.sub(" ", name)).strip()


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


def _buy_in(buy_in: BuyIn) -> str:
    parts = [buy_in.prize, *([buy_in.bounty] if buy_in.bounty else []), buy_in.fee]
    if not any(parts):
        return "Freeroll "
    sign = SIGNS.get(buy_in.currency, "")
    amounts = "+".join([sign + format_amount(part) for part in parts])
    return f"{amounts} {buy_in.currency}" if sign else amounts


def _time(moment: datetime) -> str:
    day = f"{moment.year}/{_PADDED[moment.month]}/{_PADDED[moment.day]}"
    return f"{day} {_PADDED[moment.hour]}:{_PADDED[moment.minute]}:{_PADDED[moment.second]}"
