"""Tracks what holds from hand to hand in a PokerNow log: the blinds, ids and stacks."""

import re
from typing import Final

from poker.engine.actions import BIG_BLIND, SMALL_BLIND
from poker.engine.amounts import WHOLE, parse_amount
from poker.formats.pokernow.entries import LogEntry

PLAYER_ID: Final = r'[^\s"]{1,64}'

_NEW_ID: Final = re.compile(rf'" changed the ID from ({PLAYER_ID}) to ({PLAYER_ID}) because [^"]*$')
_NEW_BLIND: Final = re.compile(
    r"The game's (small|big) blind was changed from [\d.]+ to (\d{1,12}(\.\d\d?)?)\.", re.ASCII
)
_ENTRANT: Final = re.compile(
    r'" (?:(?:is in the tournament|will start to play in this table) with a stack of'
    r'|was moved to table)[^"]*$'
)
_NEW_STACK: Final = re.compile(
    rf' @ ({PLAYER_ID})" [^"]{{0,60}}(?:stack of|stack from [\d.]+ to|New stack)'
    r" (\d{1,12}(?:\.\d\d?)?)\.?$",
    re.ASCII,
)


class RoomState:
    def __init__(self, entries: list[LogEntry]) -> None:
        self.is_tournament = False
        self.stacks: dict[str, int] = {}  # by id, for the oldest logs, whose hands list none
        self._lasting_ids: dict[str, str] = {}
        self._blinds: dict[str, int] = {}
        self._in_chips: set[str] = set()
        for entry in reversed(entries):
            if entry.text.startswith("The player "):
                if change := _NEW_ID.search(entry.text):
                    self._lasting_ids.setdefault(change[1], self.lasting_id(change[2]))
                elif _ENTRANT.search(entry.text):
                    self.is_tournament = True

    def lasting_id(self, site_id: str) -> str:
        """Return a player's last id, which the ledger uses too. Logging in changes an id."""
        return self._lasting_ids.get(site_id, site_id)

    def read(self, text: str) -> None:
        if change := _NEW_BLIND.fullmatch(text):
            kind = SMALL_BLIND if change[1] == "small" else BIG_BLIND
            self.note_blind(kind, parse_amount(change[2]))
            if not change[3]:
                self._in_chips.add(kind)
        elif stated := _NEW_STACK.search(text):
            self.stacks[self.lasting_id(stated[1])] = parse_amount(stated[2])

    def note_blind(self, kind: str, amount: int) -> None:
        self._blinds[kind] = amount
        self._in_chips.discard(kind)

    def blind(self, kind: str, chip: int) -> int:
        """Return the blind last announced or posted in full, or 0 if there has been none."""
        amount = self._blinds.get(kind, 0)
        # A blind of 25 that was set before the room changed to cents is now 0.25.
        return amount // WHOLE * chip if kind in self._in_chips else amount
