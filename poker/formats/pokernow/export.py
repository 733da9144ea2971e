"""Reads PokerNow's JSON export of hands."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Final

from poker.cards.deck import UNKNOWN
from poker.engine.actions import (
    ANTE,
    BIG_BLIND,
    CHECK,
    DEAD_BLIND,
    FOLD,
    LIVE_BLIND,
    PUT_IN,
    SMALL_BLIND,
    STRADDLE,
    Action,
)
from poker.engine.amounts import WHOLE
from poker.engine.player import Seat
from poker.engine.rules import MAX_BOARDS, NO_LIMIT, POT_LIMIT
from poker.formats.base import FormatReader, Item
from poker.formats.builder import CENT
from poker.formats.json_fields import BadJson, JsonFields, as_integer, decode
from poker.formats.limits import BadFile
from poker.formats.pokernow.draft import HandDraft
from poker.formats.text import Text
from poker.formats.times import EPOCH, in_utc
from poker.history.record import HOLDEM, HandRecord, Unreadable

_HANDS: Final = re.compile(r'"hands"\s*:\s*\[\s*')
_SIGNATURE: Final = re.compile(r'"(?:gameId|handVersion|dealerSeat)"\s*:')
_SEPARATOR: Final = re.compile(r"\s*,?\s*")
_GAMES: Final = {"th": HOLDEM, "omaha": "Omaha Hi", "plo8": "Omaha Hi/Lo 8 or Better"}

# The types of event. PokerNow publishes no list: these were inferred from exports.
_POSTS: Final = {1: ANTE, 2: BIG_BLIND, 3: SMALL_BLIND, 4: LIVE_BLIND, 5: DEAD_BLIND, 6: STRADDLE}
_DECISIONS: Final = {0: CHECK, 7: PUT_IN, 8: PUT_IN, 11: FOLD}
_BOARD: Final = 9
_COLLECTION: Final = 10
_SHOW: Final = 12
_BOUNTY: Final = 18


class _ExportedHand:
    def __init__(self, hand: JsonFields, line: int) -> None:
        self._hand = hand
        self._draft = HandDraft(hand.text("id", "") or None, line)
        self._chip = self._draft.chip = CENT if hand.flag("cents") else WHOLE

    def read(self, game_id: str, exporter_id: str) -> HandRecord:
        self._read_table(game_id)
        for player in self._hand.children("players"):
            self._read_player(player, exporter_id)
        if not self._draft.seats:
            raise BadJson("`players` is missing.")
        for event in self._hand.children("events"):
            self._read_event(event.child("payload"))
        return self._draft.finish()

    def _read_table(self, game_id: str) -> None:
        hand, draft = self._hand, self._draft
        code = hand.text("gameType").lower()
        game = _GAMES.get(code, code)
        draft.play(game, NO_LIMIT if game == HOLDEM else POT_LIMIT)
        draft.small_blind = self._amount(hand, "smallBlind")
        draft.big_blind = self._amount(hand, "bigBlind")
        draft.button = hand.integer("dealerSeat", 0)
        draft.bomb_pot = hand.flag("bombPot")
        draft.source.table = game_id
        if hand.has("startedAt"):
            since_epoch = timedelta(milliseconds=max(0, hand.integer("startedAt")))
            draft.source.started_at = in_utc(EPOCH + since_epoch)

    def _read_player(self, player: JsonFields, exporter_id: str) -> None:
        number, site_id = player.integer("seat"), player.text("id", "")
        stack = self._amount(player, "stack")
        self._draft.seat(Seat(number, player.text("name"), stack, site_id))
        if exporter_id and site_id == exporter_id:
            self._draft.source.hero = number
        if cards := player.cards("hand"):
            if self._draft.game != HOLDEM and isinstance(listed := player.mapping()["hand"], list):
                cards += (UNKNOWN,) * listed.count(None)
            self._draft.deal(number, cards)

    def _read_event(self, event: JsonFields) -> None:
        draft, kind = self._draft, event.integer("type")
        if kind in _POSTS or (event.flag("bombPot") and event.has("value")):
            draft.post_total(
                _POSTS.get(kind, ANTE), event.integer("seat"), self._amount(event, "value")
            )
        elif kind in _DECISIONS:
            to = self._amount(event, "value") if _DECISIONS[kind] == PUT_IN else 0
            draft.act(Action(_DECISIONS[kind], event.integer("seat"), to))
        elif kind == _BOARD:
            board = event.integer("run", 1) - 1
            if not 0 <= board < MAX_BOARDS:
                raise BadJson(f"`run` must be from 1 to {MAX_BOARDS}.")
            is_double = self._hand.flag("doubleBoard")
            draft.deal_to(board, event.cards("cards"), is_double=is_double)
        elif kind == _SHOW:
            draft.show(event.integer("seat"), event.cards("cards"))
        elif kind == _COLLECTION:
            draft.collect(event.integer("seat"), self._amount(event, "value"))
            draft.cut_off = ""
        elif kind == _BOUNTY:
            self._read_bounties(event, "receivedBounties", 1)
            self._read_bounties(event, "paidBounties", -1)

    def _read_bounties(self, event: JsonFields, name: str, sign: int) -> None:
        for pair in event.items(name):
            if not isinstance(pair, list) or len(pair) != 2:
                raise BadJson(f"`{name}` must list pairs of a seat and an amount.")
            amount = self._amount(JsonFields({name: pair[1]}, name), name)
            self._draft.add_outside(as_integer(pair[0], name), sign * amount)

    def _amount(self, fields: JsonFields, name: str) -> int:
        """Return a field's amount, which the export counts in the room's smallest chip."""
        return fields.amount(name) * self._chip // WHOLE


def _recognises(head: str) -> bool:
    # One character is found far sooner than a word, and most other files have no quotes.
    return bool('"' in head and _HANDS.search(head) and _SIGNATURE.search(head))


def _read(text: Text) -> Iterator[Item]:
    whole = text.whole()
    game_id, exporter_id = _top_field(whole, "gameId"), _top_field(whole, "playerId")
    opening = _HANDS.search(whole)
    position, counted, line = opening.end() if opening else len(whole), 0, 1
    # One hand at a time, so that a download that was cut off still gives those before the cut.
    while not whole.startswith("]", position):
        line, counted = line + whole.count("\n", counted, position), position
        try:
            value, position = decode(whole, position)
        except BadJson as error:
            line += whole.count("\n", counted, error.position)
            raise BadFile(f"{error} Nothing after this was read.", line) from None
        yield _read_hand(value, line, game_id, exporter_id)
        if separator := _SEPARATOR.match(whole, position):
            position = separator.end()


def _read_hand(value: object, line: int, game_id: str, exporter_id: str) -> Item:
    hand_id = None
    try:
        hand = JsonFields(value, "hands[]")
        hand_id = hand.text("id", "") or None
        return _ExportedHand(hand, line).read(game_id, exporter_id)
    except ValueError as error:
        return Unreadable(str(error), line, hand_id)


def _top_field(whole: str, name: str) -> str:
    field = re.search(rf'"{name}"\s*:\s*"([\w-]{{1,64}})"', whole)
    return field[1] if field else ""


READER: Final = FormatReader("pokernow-json", "PokerNow JSON exports", _recognises, _read)
