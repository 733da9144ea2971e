"""Adds PokerNow's own habits to the builder, for both the log and the JSON export."""

from itertools import dropwhile
from typing import Final

from poker.cards.deck import Cards
from poker.engine.actions import (
    BETTING,
    BIG_BLIND,
    BOARD,
    FOLD,
    LIVE_BLIND,
    SMALL_BLIND,
    Post,
    last_decision,
)
from poker.engine.amounts import WHOLE
from poker.engine.posts import LIVE_POSTS
from poker.engine.rules import (
    MATCH_ALL_IN_ONLY,
    MAX_PLAYERS,
    MUCK_ALL_IN,
    RAISE_BY_BLIND_OVER_STRADDLE,
    RAISE_UNANSWERED,
    SHORT_COVER,
    SILENT_MUCK,
)
from poker.formats.builder import HandBuilder
from poker.formats.games import variant_called
from poker.history.record import HandRecord, Source

SITE: Final = "PokerNow"

_HOUSE: Final = frozenset(
    {
        SHORT_COVER,
        RAISE_BY_BLIND_OVER_STRADDLE,
        RAISE_UNANSWERED,
        MATCH_ALL_IN_ONLY,
        SILENT_MUCK,
        MUCK_ALL_IN,
    }
)


class HandDraft(HandBuilder):
    """A PokerNow hand while it is being read. Its `button` is 0 if the source says it is dead."""

    def __init__(self, hand_id: str | None, line: int) -> None:
        source = Source(
            site=SITE,
            hand_id=hand_id,
            id_is_global=hand_id is not None,
            table_size=MAX_PLAYERS,
            line=line,
        )
        super().__init__(source, _HOUSE)
        self.counts_cards = False
        self.chip = WHOLE
        self.bomb_pot = False
        self.is_double_board = False
        self.claim.rake = 0
        self.cut_off = "The export stops before this hand ends."

    def play(self, game: str, betting: str) -> None:
        self.game, self.variant, self.betting = game, variant_called(game), betting

    def post_total(self, kind: str, seat: int, amount: int) -> None:
        if kind == LIVE_BLIND:
            # Like every amount here it is the seat's total, and the small blind may owe one too.
            blinds = [post for post in self.posts if post.kind in (SMALL_BLIND, BIG_BLIND)]
            amount -= sum([post.amount for post in blinds if post.seat == seat])
        if amount > 0:
            self.post(Post(kind, seat, amount))

    def deal_to(self, board: int, cards: Cards, *, is_double: bool) -> None:
        self.deal_board(cards, board)
        if is_double:
            self.is_double_board = True

    def finish(self) -> HandRecord:
        if not self.cut_off:
            # Someone who has just sat down is listed, even where they must wait for the button.
            self.unseat_idle([seat for seat in self.seats if seat not in self.claim.won])
            self._heed_needless_decision()
        self.name_posts()
        self.button = self.button or self._dead_button()
        record = self.record()
        if not self.claim.won:
            record.claim = None
        return record

    def _heed_needless_decision(self) -> None:
        """Allow for a last decision by a player who already covers every all-in, as in old logs."""
        at = last_decision(self.actions)
        if at < 0:
            return
        last = self.actions[at]
        bets, is_preflop = self._bets_before(at)
        own = bets.pop(last.seat, 0)
        if any(bet > own for bet in bets.values()):
            return
        if is_preflop and own < self.big_blind and (last.kind == FOLD or last.to > own):
            self.house -= {MATCH_ALL_IN_ONLY}  # the whole big blind is asked for, as in R11
        elif last.to > own:  # nobody could answer, and all of it went back
            del self.actions[at], self.lines[at]

    def _bets_before(self, at: int) -> tuple[dict[int, int], bool]:
        """Return each seat's total in the round of an action, and whether that is the first."""
        bets: dict[int, int] = {}
        for action in reversed(self.actions[:at]):
            if action.kind == BOARD:
                return bets, False
            if action.to > bets.get(action.seat, 0):
                bets[action.seat] = action.to
        for post in self.posts:
            if post.kind in LIVE_POSTS and post.amount > bets.get(post.seat, 0):
                bets[post.seat] = post.amount
        return bets, True

    def _dead_button(self) -> int:
        """Return the seat before the first to play, which a newcomer may have taken (R24).

        The log does not name it. It is found from this hand alone, so that two exports agree.
        """
        numbers = sorted(self.seats)
        kinds = [BIG_BLIND] if len(numbers) == 2 else [SMALL_BLIND, BIG_BLIND]
        blinds = [post.seat for post in self.posts if post.kind in kinds]
        after_flop = dropwhile(lambda action: action.kind != BOARD, self.actions)
        opener = next((action.seat for action in after_flop if action.kind in BETTING), 0)
        first = blinds[0] if blinds else opener or min(numbers, default=1)
        # A newcomer in the dead small blind's seat plays before the big blind (R26).
        if first in numbers and opener == numbers[numbers.index(first) - 1]:
            first = opener
        return first - 1 or MAX_PLAYERS
