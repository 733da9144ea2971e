"""Reads Open Hand History: JSON objects one after another, each with an `ohh` field."""

import re
from collections.abc import Iterator
from typing import Final

from poker.engine import rules as settings
from poker.engine.actions import BIG_BLIND, SMALL_BLIND
from poker.engine.amounts import smallest_unit
from poker.engine.player import Seat
from poker.engine.variants import SHORT_DECK
from poker.formats.base import FormatReader, Item
from poker.formats.builder import CENT, HandBuilder
from poker.formats.currencies import PLAY_MONEY
from poker.formats.games import variant_called, with_button_blind
from poker.formats.json_fields import BadJson, JsonFields, decode
from poker.formats.ohh.extension import apply_extension
from poker.formats.ohh.rounds import RoundsReader
from poker.formats.ohh.totals import with_amounts_as_meant
from poker.formats.ohh.words import (
    ANONYMOUS_FLAG,
    BET_TYPES,
    BOMB_POT_FLAG,
    EXTENSION,
    HOLDEM_TYPE,
    PLAY_CHIPS,
)
from poker.formats.text import Text
from poker.formats.times import parse_iso_time
from poker.history.record import HOLDEM, BuyIn, HandRecord, Source, Unreadable

_HAND: Final = re.compile(r'"ohh"[ \t]*:\s*')
_SIGNATURE: Final = re.compile(r'\{\s*"ohh"[ \t]*:|,\s*"ohh"[ \t]*:\s*\{\s*"')
_ROUND: Final = '"street"'
_ACTION: Final = '"action"'
_POTS: Final = '"pots"'
_STRUCTURES: Final = {name: structure for structure, name in BET_TYPES.items()}
_GAMES: Final = {HOLDEM_TYPE.lower(): HOLDEM, "omahahilo": "Omaha Hi/Lo", "studhilo": "Stud Hi/Lo"}
_SHORTEST_GLOBAL_NUMBER: Final = 8  # Shorter ones are some program's count of a file's hands.

# A file may come from any site, and converters misname it, so every site's house rules apply.
_HOUSE: Final = frozenset(settings.HOUSE_RULES)


def _read(text: Text) -> Iterator[Item]:
    for line, section in text.sections(_find_starts):
        hand_id = None
        try:
            opening = _HAND.match(section)
            hand = JsonFields(decode(section, opening.end() if opening else 0)[0], "ohh")
            hand_id = hand.text("game_number", "") or None
            yield _read_hand(hand, hand_id, section, line)
        except ValueError as error:
            position = error.position if isinstance(error, BadJson) else 0
            yield Unreadable(str(error), line + section.count("\n", 0, position), hand_id)


def _read_hand(fields: JsonFields, hand_id: str | None, section: str, line: int) -> HandRecord:
    hand = HandBuilder(_source(fields, hand_id, line), _HOUSE)
    _read_game(hand, fields)
    players = fields.children("players")
    seat_numbers = {player.integer("id"): player.integer("seat") for player in players}
    if len(seat_numbers) < max(1, len(players)):
        raise BadJson("`players` must list the players, each with an id of their own.")
    hand.source.hero = seat_numbers.get(fields.integer("hero_player_id", -1))
    rounds = RoundsReader(
        hand, seat_numbers, _lines_of(_ROUND, section, line), _lines_of(_ACTION, section, line)
    )
    for betting_round in fields.children("rounds"):
        rounds.read(betting_round)
    hand.line = next(_lines_of(_POTS, section, line), line)
    _read_pots(hand, fields, rounds)
    _read_players(hand, players)
    _settle_blinds(hand, fields)
    record = hand.record()
    if not hand.claim.won:
        record.claim = None
    if fields.has(EXTENSION):
        apply_extension(record, fields.child(EXTENSION))
        return record
    return with_amounts_as_meant(record)


def _source(hand: JsonFields, hand_id: str | None, line: int) -> Source:
    site, tournament = hand.text("site_name", ""), hand.child("tournament_info")
    date = hand.text("start_date_utc", "")
    started_at = parse_iso_time(date)
    if date and started_at is None:
        raise BadJson(f"`start_date_utc` must be like 2026-03-06T19:00:00Z, not {date[:40]!r}.")
    return Source(
        site=site,
        hand_id=hand_id,
        id_is_global=bool(site) and len(hand_id or "") >= _SHORTEST_GLOBAL_NUMBER,
        started_at=started_at,
        table=hand.text("table_name", ""),
        table_size=max(0, min(hand.integer("table_size", 0), settings.MAX_PLAYERS)),
        currency=_currency(hand),
        tournament_id=tournament.text("tournament_number", ""),
        buy_in=_buy_in(tournament) if tournament.has("buyin_amount") else None,
        anonymous=ANONYMOUS_FLAG in hand.items("flags"),
        line=line,
    )


def _buy_in(tournament: JsonFields) -> BuyIn:
    return BuyIn(
        prize=tournament.amount("buyin_amount"),
        fee=tournament.amount("fee_amount", 0),
        bounty=tournament.amount("bounty_fee_amount", 0),
        currency=_currency(tournament),
    )


def _currency(fields: JsonFields) -> str:
    code = fields.text("currency", "")
    return PLAY_MONEY if code in (PLAY_CHIPS, "PPC") else code  # PPC is from before version 1.4.6


def _read_game(hand: HandBuilder, fields: JsonFields) -> None:
    game, limit = fields.text("game_type"), fields.child("bet_limit")
    bet_type = limit.text("bet_type").upper()
    if bet_type not in _STRUCTURES:
        raise BadJson("`bet_type` must be NL, PL or FL.")
    hand.game = _GAMES.get(game.lower(), game)
    hand.variant, hand.betting = variant_called(hand.game), _STRUCTURES[bet_type]
    hand.small_blind = fields.amount("small_blind_amount", 0)
    hand.big_blind = fields.amount("big_blind_amount", 0)
    hand.cap = limit.amount("bet_cap", 0)
    hand.max_raises = 4  # R7: the most that any site allows
    hand.tournament = fields.flag("tournament")
    hand.button = fields.integer("dealer_seat", None if hand.game == HOLDEM else 0)
    if BOMB_POT_FLAG in fields.items("flags"):
        hand.bomb_pot = True
    elif fields.has(EXTENSION):
        hand.bomb_pot = False


def _read_pots(hand: HandBuilder, fields: JsonFields, rounds: RoundsReader) -> None:
    hand.claim.may_include_uncalled = True
    cash_outs: dict[int, int] = {}
    for pot in fields.children("pots"):
        if pot.has("rake") or pot.has("jackpot"):
            hand.add_rake(pot.amount("rake", 0) + pot.amount("jackpot", 0))
        for win in pot.children("player_wins"):
            seat = rounds.seat_of(win)
            hand.collect(seat, win.amount("win_amount", 0))
            if bonus := win.amount("bonus_amount", 0):
                hand.add_outside(seat, bonus)
            if cash_out := win.amount("cashout_amount", 0):
                cash_outs[seat] = cash_outs.get(seat, 0) + cash_out
    for seat, cash_out in cash_outs.items():  # which is paid in place of every pot
        hand.add_outside(seat, cash_out - hand.claim.won[seat])
    if smallest_unit([hand.big_blind, *hand.claim.won.values()]) == CENT:
        hand.chip = CENT


def _read_players(hand: HandBuilder, players: list[JsonFields]) -> None:
    """Seat those in play. Older files show sitting out only by a lack of actions."""
    active = {post.seat for post in hand.posts} | {action.seat for action in hand.actions}
    is_finished = bool(hand.claim.won)
    for player in players:
        number = player.integer("seat")
        is_out = player.flag("is_sitting_out") if player.has("is_sitting_out") else is_finished
        if number in active or not is_out:
            hand.seat(Seat(number, player.text("name"), player.amount("starting_stack")))


def _settle_blinds(hand: HandBuilder, fields: JsonFields) -> None:
    """Name the posts, and take from them the size of any blind that the hand leaves out."""
    if not fields.has("small_blind_amount"):
        hand.small_blind = hand.full_post(SMALL_BLIND)
    if not fields.has("big_blind_amount"):
        largest = max([post.amount for post in hand.posts], default=0)
        hand.big_blind = hand.full_post(BIG_BLIND) or 2 * hand.small_blind or largest
    hand.name_posts()
    if hand.variant is SHORT_DECK and not hand.small_blind:
        hand.posts = with_button_blind(hand.posts, [*hand.seats.values()], hand.button)


def _lines_of(key: str, section: str, line: int) -> Iterator[int]:
    """Return the line of each use of a key, or none if the hand is all on one line."""
    lines = []
    if section.find("\n") < section.rfind("]"):
        for before in section.split(key)[:-1]:
            line += before.count("\n")
            lines.append(line)
    return iter(lines)


def _find_starts(text: str) -> list[int]:
    starts, at = [], text.find('"ohh"')
    while at >= 0:  # quicker than a pattern's own search, in text with so many quotes
        if _HAND.match(text, at):
            starts.append(at)
        at = text.find('"ohh"', at + 1)
    return starts


def _recognises(head: str) -> bool:
    return "{" in head and '"ohh"' in head and _SIGNATURE.search(head) is not None


READER: Final = FormatReader("ohh", "Open Hand History", _recognises, _read, _find_starts)
