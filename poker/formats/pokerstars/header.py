"""Reads a hand's first two lines: the site, the game, the stakes, the time and the table."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Final, NamedTuple

from poker.engine.amounts import BadAmount
from poker.engine.rules import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM, Variant
from poker.formats.currencies import CODES, PLAY_MONEY, currency_in
from poker.formats.games import OMAHA_NAME, SHORT_DECK_NAME, variant_called
from poker.formats.numbering import POKERSTARS
from poker.formats.pokerstars.words import MONEY, RUPEES, read_money
from poker.formats.times import EPOCH, find_zone, in_utc
from poker.history.record import HOLDEM, BuyIn, as_level
from poker.ordinals import parse_roman

GGPOKER: Final = "GGPoker"
CLUBGG: Final = "ClubGG"

_TIME: Final = re.compile(
    r"(\d{4}[/-]\d\d?[/-]\d\d?[ -]{1,5}\d\d?):(\d\d)(?::(\d\d))?(?: \(?([A-Z]{2,4}))?", re.ASCII
)
_ZONE: Final = re.compile(r":\d\d \(?([A-Z]{2,4})", re.ASCII)
# Looking these up is far quicker than making them.
_MINUTES: Final = {f"{count:02}": timedelta(minutes=count) for count in range(100)}
_SECONDS: Final = {f"{count:02}": timedelta(seconds=count) for count in range(100)} | {
    "": timedelta()
}
_PLAIN: Final = str.maketrans("\u2018\u2019\u2013\u2014", "''--")  # undoes a word processor
_BRAND: Final = re.compile(r"(.*?)(?:(?:^| )(?:Zoom|Rush|Home Game))?(?:^| )(?:Hand|Game)", re.I)
_STAKES: Final = re.compile(rf"[(,] ?({MONEY}) ?/ ?({MONEY})(?=[ ()/])")
_BUTTON_BLIND: Final = re.compile(rf"\((?:Button Blind\s)?({MONEY})(?=[ ()])", re.I)
_CAP: Final = re.compile(rf"({MONEY}) Cap\b", re.I)
_CODE: Final = re.compile(r" ([A-Z]{3,4})\)")
_TOURNAMENT: Final = re.compile(r"Tournament (?:\(.*?\) )?#(\w+)", re.I)
_LIMIT: Final = "no limit|pot limit|(?:fixed )?limit"
_HOLDEM: Final = re.compile(
    r"(?<!6\+ )(?<!split )(?<!swap )(?<!omaha )(?<!short deck )(?<!showtime )(?<!deck )"
    rf"(?:hold ?'?em|\bnlh),? (?:pot limit pre-flop, )?({_LIMIT})(?: post-flop)?\W*$"
    rf"|({_LIMIT}) (?:texas )?hold ?'?em\W*$",
    re.I,
)
_VARIANT: Final = re.compile(
    r"(?P<twist>(?:split|swap|showtime|6\+|deck|draw) )?"
    rf"(?:(?P<first>{_LIMIT}) )?\b(?P<name>{OMAHA_NAME}|{SHORT_DECK_NAME})"
    rf"(?:,? (?:pot limit pre-flop, )?\(?(?P<last>{_LIMIT})(?: post-flop)?)?\W*$",
    re.I,
)
_BETTING: Final = {"no limit": NO_LIMIT, "pot limit": POT_LIMIT}
_MONEY_CODES: Final = (*CODES.values(), "CAD", "AUD")
_LEVEL: Final = re.compile(r" - (?:Match Round|Level).*", re.I)
_LEVEL_NUMBER: Final = re.compile(r"\bLevel ?([IVXLC]{1,12}|\d{1,3}) ?\(", re.I | re.ASCII)
_BUY_IN: Final = re.compile(
    rf", ({MONEY})(?:\+({MONEY}))?\+({MONEY})(?: ({'|'.join(_MONEY_CODES)}))? "
)
_OTHER_GAME: Final = re.compile(
    r"(?:\d Card |Split |Swap |Showtime |6\+ |Triple Draw |Single Draw )?"
    r"(?:Omaha|[PN]LO(?:-\d)?|Stud|Razz|Badugi|Draw|2-7 Lowball|Courchevel|Fusion|ShortDeck"
    r"|Hold'em)(?: Hi/Lo)?",
    re.I,
)
_TABLE: Final = re.compile(
    r"Table (?:ID )?'(.*)'(?:\(\d+\))?(?: (\d\d?)-max)?"
    r"(?:[^']*Seat #(\d\d?) is the button|[^'#]*$)",
    re.I,
)


@dataclass(frozen=True, slots=True, eq=False)
class GameHeader:
    """Holds the parts of a header that stay the same from hand to hand."""

    site: str
    name: str
    variant: Variant | None
    """None for a game that is only added up."""
    betting: str
    is_no_limit_after_flop: bool
    low_stake: int
    high_stake: int
    """The blinds or, in fixed-limit, the two bet sizes. A button blind has no low stake."""
    cap: int
    currency: str
    tournament_id: str
    level: int
    buy_in: BuyIn | None


class TableHeader(NamedTuple):
    name: str
    size: int
    button: int


def read_hand_id(header: str) -> str | None:
    return None if header.startswith("Table ") else header.partition(" #")[2].partition(":")[0]


def read_header(header: str) -> tuple[GameHeader, datetime | None]:
    brand, _, rest = header.partition(" #")
    hand_id, _, rest = rest.partition(":")
    if hand_id.startswith(("ring_", "tour_")):  # nothing else tells ClubGG's from GGPoker's
        brand = CLUBGG
    # The time follows the stakes. In old files it ends in "(ET)", which is no part of them.
    end = rest.rfind(")", 0, -1 if rest.endswith("T)") else len(rest)) + 1
    started_at = read_time(rest[end:])
    return _game(brand, rest[:end]), None if started_at == EPOCH else started_at


def names_zone(header: str) -> bool:
    """Say whether a header gives a time in a zone that is known."""
    if header.endswith((" ET", " ET]")):  # as nearly all of PokerStars' own do
        return True
    return any(find_zone(name) for name in _ZONE.findall(header))


def read_time(text: str) -> datetime | None:
    """Return the last time whose zone is known. The player's comes first, and may be "CUST".

    A time that states no zone is taken as UTC.
    """
    stated = _TIME.findall(text)
    if not stated:
        return None
    hour, minute, second, zone = stated[0]
    if len(stated) > 1 and zone != "UTC" and find_zone(stated[-1][3]):
        hour, minute, second, zone = stated[-1]
    return _start_of_hour(hour, zone) + _MINUTES[minute] + _SECONDS[second]


@lru_cache(maxsize=256)
def _start_of_hour(text: str, zone: str) -> datetime:
    year, month, day, hour = [int(number) for number in re.split(r"\D+", text)]
    try:
        return in_utc(datetime(year, month, day, hour, tzinfo=find_zone(zone) or UTC))
    except ValueError as error:
        raise ValueError(f"The time is impossible: {error}.") from None


@lru_cache(maxsize=1024)
def read_table(line: str) -> TableHeader:
    found = _TABLE.match(line.translate(_PLAIN))
    if found is None:
        raise ValueError("The line that names the table and the button should follow the header.")
    return TableHeader(found[1], int(found[2] or 0), int(found[3] or 0))


@lru_cache(maxsize=256)
def _game(brand: str, text: str) -> GameHeader:
    if len(text) > 400:
        raise ValueError("The header is too long.")
    text = text.translate(_PLAIN)
    if text.lstrip().startswith("{"):  # a home game's club, whose name may say anything
        text = text[text.rfind("}") + 1 :]
    tournament = _TOURNAMENT.search(text)
    stakes = [*_STAKES.finditer(text)][-1:]
    title = _LEVEL.sub("", text[: stakes[0].start() if stakes else text.rfind("(")])
    holdem = _HOLDEM.search(title)
    if holdem and not stakes:
        raise ValueError("The header should state the stakes, such as (5/10).")
    variant, limit = (TEXAS_HOLDEM, holdem[1] or holdem[2]) if holdem else _variant(title)
    low, high = (read_money(stakes[0][1]), read_money(stakes[0][2])) if stakes else (0, 0)
    if variant is SHORT_DECK and not stakes:
        stakes = [*_BUTTON_BLIND.finditer(text)][-1:]
        high = read_money(stakes[0][1]) if stakes else 0
    cap = _CAP.search(text, stakes[0].end()) if stakes else None
    is_mixed_limit = "pot limit pre-flop" in title.lower() and limit.lower() == "no limit"
    return GameHeader(
        site=_site(brand),
        name=HOLDEM if holdem else _other_game(title, variant),
        variant=variant,
        betting=POT_LIMIT if is_mixed_limit else _BETTING.get(limit.lower(), FIXED_LIMIT),
        is_no_limit_after_flop=is_mixed_limit,
        low_stake=low,
        high_stake=high,
        cap=read_money(cap[1]) if cap else 0,
        currency="" if tournament else _currency(text),
        tournament_id=tournament[1] if tournament else "",
        level=_level(text) if tournament else 0,
        buy_in=_buy_in(text[tournament.end() :]) if tournament else None,
    )


def _level(text: str) -> int:
    found = _LEVEL_NUMBER.search(text)
    if found is None:
        return 0
    return as_level(int(found[1]) if found[1].isdigit() else parse_roman(found[1].upper()))


def _buy_in(text: str) -> BuyIn | None:
    """Read the buy-in that follows a tournament's number. Of three parts, the bounty is second."""
    if text.lower().startswith(", freeroll "):
        return BuyIn(0)
    found = _BUY_IN.match(text)
    if found is None:
        return None
    try:
        prize, bounty, fee = [read_money(part or "0") for part in found.group(1, 2, 3)]
    except BadAmount:
        return None  # it is no part of the hand, which can be read without it
    return BuyIn(prize, fee, bounty, found[4] or _currency(found[0]))


def _variant(title: str) -> tuple[Variant | None, str]:
    """Return the variant that ends a title, if it is Omaha or short deck, and its limit."""
    found = _VARIANT.search(title)
    variant = variant_called(found["name"]) if found and not found["twist"] else None
    if found is None or variant is None:
        return None, "no limit"
    implied = "pot limit" if "plo" in found["name"].lower() else "no limit"
    return variant, found["last"] or found["first"] or implied


def _other_game(title: str, variant: Variant | None) -> str:
    names = _OTHER_GAME.findall(title)
    if not names or names[-1].lower() == "hold'em":
        if "hold" not in title.lower() or not re.search(r"deck|showtime", title, re.I):
            if variant is not None:
                return variant.title
            raise ValueError("The header names no game that is known, such as Hold'em No Limit.")
        return title.strip()
    return str(names[-1])


def _site(brand: str) -> str:
    found = _BRAND.fullmatch(brand)
    site = (found[1] if found else brand).strip(" \"'")
    if not site or POKERSTARS.lower() in site.lower():
        return POKERSTARS
    return GGPOKER if site in ("Poker", "GG Poker") else site[-40:]


def _currency(text: str) -> str:
    if code := _CODE.search(text):
        return code[1]
    if RUPEES in text:
        return "INR"
    return currency_in(text) or PLAY_MONEY
