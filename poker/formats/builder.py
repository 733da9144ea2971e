"""Assembles one hand for any reader: its settings, seats, posts, actions, boards and claim."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from poker.cards.deck import Cards
from poker.engine.actions import (
    BETTING,
    BOARD,
    DEAL,
    DEALER,
    FOLD,
    MUCK,
    SHOW,
    STRADDLE,
    Action,
    Post,
    card_action,
    starts_on_flop,
)
from poker.engine.amounts import WHOLE
from poker.engine.player import Seat
from poker.engine.posts import LIVE_POSTS
from poker.engine.rules import FREE_STRADDLES, MAX_BOARDS, MAX_PLAYERS, NO_LIMIT, Rules
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM, Omaha, Variant
from poker.formats.games import counted_variant, with_whole_hands
from poker.formats.posts import name_posts
from poker.history.record import HOLDEM, Claim, HandRecord, Source

CENT: Final = 1

_MAX_POSTS: Final = 5 * MAX_PLAYERS
_shared_rules: Final = lru_cache(maxsize=256)(Rules)


class HandBuilder:
    """Gathers what a source says of a hand, and gives it as a record.

    A reader sets the settings that it knows, keeps `line` at the line that it is reading, and
    calls `record` at the end. A method raises ValueError for what no hand can hold.
    """

    def __init__(self, source: Source, house: frozenset[str]) -> None:
        self.source = source
        self.line = source.line

        self.game = HOLDEM
        self.variant: Variant | None = TEXAS_HOLDEM  # None for a game that is only added up
        self.counts_cards = True  # whether plain Omaha may prove to have five or six
        self.betting = NO_LIMIT
        self.small_blind = 0
        self.big_blind = 0
        self.min_bet = 0
        self.big_bet = 0
        self.max_raises = 3
        self.cap = 0
        self.tournament = False
        self.house = house
        self.declared = ""  # settings that one of our own exports spells out
        # These three are worked out from the play, unless the reader sets them.
        self.chip: int | None = None
        self.bomb_pot: bool | None = None
        self.is_double_board: bool | None = None

        self.seats: dict[int, Seat] = {}
        self.seat_of: dict[str, int] = {}  # by name
        self.remarks: dict[int, str] = {}  # what stands beside a seat, such as "is sitting out"
        self.button = 0
        self.posts: list[Post] = []
        self.actions: list[Action] = []
        self.lines: list[int] = []  # of the actions
        self.dealt: list[int] = []  # the seats whose deal the source shows
        self.shows: list[Action] = []
        self.board_count = 1
        self._streets: list[str] = []
        self.claim = Claim()
        self.cut_off = ""

    def seat(self, seat: Seat) -> None:
        if seat.number in self.seats:
            raise ValueError(f"Seat {seat.number} is listed twice.")
        self.seats[seat.number] = seat
        self.seat_of[seat.name] = seat.number

    def unseat_idle(self, seats: Iterable[int]) -> None:
        """Take out those of these seats that neither post nor act, as they were not dealt in."""
        active = {post.seat for post in self.posts} | {action.seat for action in self.actions}
        for number in [number for number in seats if number not in active]:
            self.seats.pop(number, None)

    def post(self, post: Post) -> None:
        if len(self.posts) >= _MAX_POSTS:
            raise ValueError(f"A hand has at most {_MAX_POSTS} posts.")
        self.posts.append(post)

    def full_post(self, kind: str) -> int:
        """Return the first post of a kind, or 0 if it was all-in and so may be short."""
        for post in self.posts:
            if post.kind == kind:
                posted = sum([other.amount for other in self.posts if other.seat == post.seat])
                is_all_in = post.seat in self.seats and self.seats[post.seat].stack <= posted
                return 0 if is_all_in else post.amount
        return 0

    def name_posts(self) -> None:
        """Give the posts their true kinds, for a source whose words do not tell them apart."""
        self.posts = name_posts(
            self.posts,
            self.big_blind,
            is_heads_up=len(self.seats) == 2,
            is_short_deck=self.variant is SHORT_DECK,
        )
        if self._is_straddled():
            self.house |= {FREE_STRADDLES}

    def act(self, action: Action) -> None:
        self.actions.append(action)
        self.lines.append(self.line)

    def retract(self, action: Action) -> None:
        """Take back an action that the source's later words overrule, if it was made."""
        if action in self.actions:
            at = self.actions.index(action)
            del self.actions[at], self.lines[at]

    def deal(self, seat: int, cards: Cards) -> None:
        """Note the private cards that a seat was dealt."""
        if self.variant is not None:
            self.dealt.append(seat)
            self.act(card_action(DEAL, seat, cards))

    def deal_board(self, cards: Cards, board: int = 0) -> None:
        """Add a street's new cards to a board, counted from 0."""
        if board >= MAX_BOARDS:
            raise ValueError(f"A hand has at most {MAX_BOARDS} boards.")
        if self.variant is not None:
            self.board_count = max(self.board_count, board + 1)
            self.act(card_action(BOARD, DEALER, cards, board))
        elif not board:
            self.act(Action(BOARD))

    def deal_street(self, street: str, cards: Cards) -> None:
        """Add a street's new cards. A street that comes again is on another board."""
        self.deal_board(cards, self._streets.count(street))
        self._streets.append(street)

    def reveal(self, seat: int, cards: Cards) -> None:
        """Note cards that the source tells of, but that the table is not known to have seen."""
        is_news = seat not in self.dealt and not self.shown_by(seat).issuperset(cards)
        if is_news and self.variant is not None:
            self.act(card_action(DEAL, seat, cards))

    def show(self, seat: int, cards: Cards) -> None:
        """Turn cards face up, once, although each board or half of a pot may repeat them."""
        show = card_action(SHOW, seat, cards)
        # To the engine, a show of no cards would turn up all that the player holds.
        if cards and self.variant is not None and show not in self.shows:
            self.shows.append(show)
            self.act(show)

    def shown_by(self, seat: int) -> set[int]:
        """Return the cards that a seat has turned face up so far."""
        return {card for show in self.shows if show.seat == seat for card in show.cards}

    def muck(self, seat: int, cards: Cards = ()) -> None:
        """Give up a hand. Cards that the source reveals of it stay private."""
        if self.variant is None:
            return
        shown = self.shown_by(seat)
        self.reveal(seat, cards)
        muck = Action(MUCK, seat)
        is_out = muck in self.actions or Action(FOLD, seat) in self.actions
        # A winner's muck only hides cards, unless it follows a part of an Omaha hand (R31).
        is_hiding = seat in self.claim.won and not (shown and isinstance(self.variant, Omaha))
        if not (is_out or is_hiding):
            self.act(muck)

    def collect(self, seat: int, amount: int) -> None:
        """Note what the source says that a seat took from a pot."""
        claim = self.claim
        claim.won[seat] = claim.won.get(seat, 0) + amount
        claim.line = claim.line or self.line

    def add_rake(self, amount: int) -> None:
        self.claim.rake = (self.claim.rake or 0) + amount

    def add_outside(self, seat: int, amount: int) -> None:
        """Note a gain or, if negative, a loss outside the pot: a cash-out or a bounty."""
        self.claim.outside[seat] = self.claim.outside.get(seat, 0) + amount

    def place(self, seat: int, place: int) -> None:
        """Note the place in which a seat finished its tournament."""
        self.source.places = {**(self.source.places or {}), seat: place}

    def record(self) -> HandRecord:
        """Return the hand. One that is cut off claims nothing."""
        if self.counts_cards and self.variant is not None and self.variant is not TEXAS_HOLDEM:
            self._count_cards()
        self.source.lines = self.lines
        return HandRecord(
            self.rules(),
            sorted(self.seats.values()),
            self.button,
            self.posts,
            self.actions,
            None if self.cut_off else self.claim,
            self.source,
            self.game,
            self.cut_off,
        )

    def _count_cards(self) -> None:
        """Settle the variant by the size of the hands, and pad those that are listed in part."""
        self.variant = counted_variant(self.variant, self.actions)
        if self.variant is not None:
            self.actions = with_whole_hands(self.variant, self.actions)
            return
        played = [*zip(self.actions, self.lines, strict=True)]
        self.actions, self.lines, self.board_count = [], [], 1
        for action, line in played:
            if action.kind in BETTING or (action.kind == BOARD and not action.board):
                self.actions.append(action._replace(cards=()))
                self.lines.append(line)

    def rules(self) -> Rules:
        """Return the rules by which the hand so far was played."""
        is_double = self.board_count > 1 and self._has_double_board()
        return _shared_rules(
            small_blind=self.small_blind,
            big_blind=self.big_blind,
            variant=self.variant or TEXAS_HOLDEM,
            betting=self.betting,
            chip=self.chip or self._smallest_chip(),
            tournament=self.tournament,
            min_bet=self.min_bet,
            big_bet=self.big_bet,
            max_raises=self.max_raises,
            cap=self.cap,
            straddle=self._is_straddled(),
            runs=1 if is_double else self.board_count,
            boards=self.board_count if is_double else 1,
            bomb_pot=self._is_bomb_pot(),
            house=self.house,
        )

    def _is_straddled(self) -> bool:
        return any(post.kind == STRADDLE for post in self.posts)

    def _smallest_chip(self) -> int:
        has_cents = (
            self.small_blind % WHOLE
            or any(seat.stack % WHOLE for seat in self.seats.values())
            or any(post.amount % WHOLE for post in self.posts)
            or any((action.to + action.adds) % WHOLE for action in self.actions)
        )
        return CENT if has_cents else WHOLE

    def _is_bomb_pot(self) -> bool:
        if self.bomb_pot is not None:
            return self.bomb_pot
        if self.tournament or not self.posts or any(post.kind in LIVE_POSTS for post in self.posts):
            return False
        return starts_on_flop(self.actions)

    def _has_double_board(self) -> bool:
        """Say whether several boards were bet on, rather than run out after the betting."""
        if self.is_double_board is not None:
            return self.is_double_board
        first = next(at for at, action in enumerate(self.actions) if action.board)
        return any(action.kind in BETTING for action in self.actions[first:])
