"""Gathers a PokerNow hand while it is being read, from the log or from the JSON export."""

from itertools import dropwhile
from typing import Final

from poker.cards.deck import Cards
from poker.engine.actions import (
    BIG_BLIND,
    BOARD,
    DECISIONS,
    LIVE_BLIND,
    PUT_IN,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Post,
)
from poker.engine.amounts import WHOLE
from poker.engine.player import Seat
from poker.engine.rules import (
    MATCH_ALL_IN_ONLY,
    MAX_PLAYERS,
    MUCK_ALL_IN,
    NO_LIMIT,
    POT_LIMIT,
    RAISE_BY_BLIND_OVER_STRADDLE,
    RAISE_UNANSWERED,
    SHORT_COVER,
    SILENT_MUCK,
    Rules,
)
from poker.engine.variants import TEXAS_HOLDEM
from poker.formats.games import variant_called
from poker.history.record import HOLDEM, Claim, HandRecord, Source

SITE: Final = "PokerNow"
CENT: Final = 1

_MAX_POSTS: Final = 5 * MAX_PLAYERS
_DECISIONS: Final = DECISIONS | {PUT_IN}
_HOUSE: Final = frozenset(
    {SHORT_COVER, RAISE_BY_BLIND_OVER_STRADDLE, MATCH_ALL_IN_ONLY, SILENT_MUCK, MUCK_ALL_IN}
)
_POT_LIMIT_HOUSE: Final = _HOUSE | {RAISE_UNANSWERED}


class HandDraft:
    def __init__(self, hand_id: str | None, line: int) -> None:
        self.source = Source(
            site=SITE,
            hand_id=hand_id,
            id_is_global=hand_id is not None,
            table_size=MAX_PLAYERS,
            line=line,
        )
        self.game = HOLDEM
        self.betting = NO_LIMIT
        self.chip = WHOLE
        self.small_blind = 0
        self.big_blind = 0
        self.tournament = False
        self.bomb_pot = False
        self.boards = 1
        self.runs = 1
        self.seats: list[Seat] = []
        self.button = 0
        """0 if the source says only that it is dead."""
        self.posts: list[Post] = []
        self.claim = Claim(rake=0)
        self.is_finished = False
        self._actions: list[Action] = []
        self._lines: list[int] = []

    def post(self, kind: str, seat: int, amount: int) -> None:
        if len(self.posts) >= _MAX_POSTS:
            raise ValueError(f"A hand has at most {_MAX_POSTS} posts.")
        if kind == LIVE_BLIND:
            # Like every amount here it is the seat's total, and the small blind may owe one too.
            blinds = [post for post in self.posts if post.kind in (SMALL_BLIND, BIG_BLIND)]
            amount -= sum([post.amount for post in blinds if post.seat == seat])
        if amount > 0:
            self.posts.append(Post(kind, seat, amount))

    def act(self, action: Action, line: int) -> None:
        self._actions.append(action)
        self._lines.append(line)

    def deal_board(self, cards: Cards, board: int, line: int, *, is_double: bool) -> None:
        if is_double:
            self.boards = max(self.boards, board + 1)
        else:
            self.runs = max(self.runs, board + 1)
        self.act(Action(BOARD, cards=cards, board=board), line)

    def collect(self, seat: int, amount: int, line: int) -> None:
        self.claim.won[seat] = self.claim.won.get(seat, 0) + amount
        self.claim.line = self.claim.line or line

    def add_bounty(self, seat: int, amount: int) -> None:
        self.claim.outside[seat] = self.claim.outside.get(seat, 0) + amount

    def record(self) -> HandRecord:
        self.source.lines = self._lines
        return HandRecord(
            rules=self._rules(),
            seats=sorted(self.seats),
            button=self.button or self._dead_button(),
            posts=self.posts,
            actions=self._actions,
            claim=self.claim if self.claim.won else None,
            source=self.source,
            game=self.game,
            cut_off="" if self.is_finished else "The export stops before this hand ends.",
        )

    def _rules(self) -> Rules:
        return Rules(
            small_blind=self.small_blind,
            big_blind=self.big_blind,
            variant=variant_called(self.game) or TEXAS_HOLDEM,
            betting=self.betting,
            chip=self.chip,
            tournament=self.tournament,
            straddle=any(post.kind == STRADDLE for post in self.posts),
            runs=self.runs,
            boards=self.boards,
            bomb_pot=self.bomb_pot,
            house=_POT_LIMIT_HOUSE if self.betting == POT_LIMIT else _HOUSE,
        )

    def _dead_button(self) -> int:
        """Return the seat before the first to play, which a newcomer may have taken (R24).

        The log does not name it. It is found from this hand alone, so that two exports agree.
        """
        numbers = sorted([seat.number for seat in self.seats])
        kinds = (BIG_BLIND,) if len(numbers) == 2 else (SMALL_BLIND, BIG_BLIND)
        blinds = [post.seat for post in self.posts if post.kind in kinds]
        after_flop = dropwhile(lambda action: action.kind != BOARD, self._actions)
        opener = next((action.seat for action in after_flop if action.kind in _DECISIONS), 0)
        first = blinds[0] if blinds else opener or numbers[0]
        # A newcomer in the dead small blind's seat plays before the big blind (R26).
        if first in numbers and opener == numbers[numbers.index(first) - 1]:
            first = opener
        return first - 1 or MAX_PLAYERS
