"""Writes a hand's play and summary in PokerStars' words."""

from collections.abc import Collection
from typing import Final

from poker.audit.claims import gross_winnings
from poker.cards.deck import RANKS, UNKNOWN, Cards, are_known, card_bits, card_name
from poker.cards.low import NO_LOW, low_ranks
from poker.engine.actions import (
    ANTE,
    BIG_BLIND,
    BOARD,
    BUTTON_BLIND,
    CHECK,
    DEAD_BLIND,
    DECISIONS,
    FOLD,
    HOUSE_CHIPS,
    LIVE_BLIND,
    MUCK,
    RAISE,
    SHOW,
    SMALL_BLIND,
    STRADDLE,
    TABLE_ANTE,
    Action,
    Post,
)
from poker.engine.amounts import format_amount
from poker.engine.board import FULL_BOARD
from poker.engine.player import Player
from poker.engine.pots import Award
from poker.engine.variants import LOW, TEXAS_HOLDEM, Omaha
from poker.formats.base import Inexpressible
from poker.formats.pokerstars.play import HOLE_CARDS, SUMMARY
from poker.formats.pokerstars.words import BOARD_NAMES
from poker.formats.posts import BOTH_BLINDS
from poker.history.playback import Playback
from poker.history.record import HandRecord
from poker.history.verdict import Payout
from poker.ordinals import ordinal

# In the order of writing: a small blind after the big one is dead, and a second big one is live.
_POSTS: Final = {
    ANTE: "the ante",
    TABLE_ANTE: "the ante",
    BUTTON_BLIND: "button blind",
    SMALL_BLIND: "small blind",
    BIG_BLIND: "big blind",
    BOTH_BLINDS: BOTH_BLINDS,
    DEAD_BLIND: "small blind",
    LIVE_BLIND: "big blind",
    STRADDLE: "straddle",
}
_POST_ORDER: Final = {kind: place for place, kind in enumerate(_POSTS)}
_BLINDS: Final = (BUTTON_BLIND, SMALL_BLIND, BIG_BLIND)
_STREETS: Final = {3: "FLOP", 4: "TURN", 5: "RIVER"}
_FOLDED: Final = ("before Flop", "on the Flop", "on the Turn", "on the River")
_RUNS: Final = {2: "twice", 3: "three times", 4: "four times"}


class Transcript:
    """Writes a hand's lines. Call `opening`, `betting`, `showdown` and `summary` in order."""

    def __init__(
        self, record: HandRecord, names: dict[int, str], sign: str, cash_outs: dict[int, int]
    ) -> None:
        self._record = record
        self._variant = record.rules.variant
        self._names = names
        self._sign = sign
        self._cash_outs = cash_outs
        self._playback = Playback(record)
        self._hand = self._playback.hand
        self._folded_on: dict[int, int] = {}
        self._ending: dict[int, None] = {}  # who showed or mucked, in order
        self._private = record.hole_cards()

    def money(self, amount: int) -> str:
        return self._sign + format_amount(amount)

    def opening(self) -> list[str]:
        seats = [
            f"Seat {seat.number}: {self._names[seat.number]} ({self.money(seat.stack)} in chips)"
            for seat in sorted(self._record.seats)
        ]
        return [*seats, *self._posts(), HOLE_CARDS]

    def _posts(self) -> list[str]:
        posts = self._record.posts
        lines = [
            f"Cash Drop to Pot : total {self.money(post.amount)}"
            for post in posts
            if post.kind == HOUSE_CHIPS
        ]
        if any(post.kind == DEAD_BLIND for post in posts):
            posts = _with_both_blinds(posts, self._record.rules.big_blind)
        posts = sorted([post for post in posts if post.kind in _POSTS], key=_writing_order)
        last = {post.seat: post for post in posts}
        for post in posts:
            is_last = post is last[post.seat] and not self._hand.by_seat[post.seat].stack
            all_in = " and is all-in" if is_last else ""
            # With no small blind before it, a dead one would be read as live.
            is_alone = post.kind == DEAD_BLIND and self._record.rules.bomb_pot
            blind = "dead blind" if is_alone else _POSTS[post.kind]
            words = f"posts {blind} {self.money(post.amount)}{all_in}"
            lines.append(f"{self._names[post.seat]}: {words}")
        return lines

    def betting(self, actions: list[Action], winners: Collection[int] = ()) -> list[str]:
        """Return the lines from the hole cards to the last board card, without any shows."""
        lines: list[str] = []
        is_returned = False
        has_boards = any(action.board for action in actions if action.kind == BOARD)
        for action in actions:
            if action.kind == BOARD:
                if not is_returned and (returned := self._returned()):
                    lines, is_returned = lines + returned, True
                self._playback.step(action)
                lines.append(self._street(action, has_boards))
                continue
            if action.kind in DECISIONS:
                lines.append(f"{self._names[action.seat]}: {self._decision(action)}")
            elif action.kind in (SHOW, MUCK):
                self._ending[action.seat] = None
            self._playback.step(action)
        return self._deals(winners) + lines + ([] if is_returned else self._returned())

    def _deals(self, winners: Collection[int]) -> list[str]:
        """Return the `Dealt to` lines, the hero's first. A loser's muck is left to the summary."""
        hero = self._record.source.hero
        seats = [seat for seat in self._private if seat == hero]
        seats += [seat for seat in self._private if seat != hero]
        return [
            f"Dealt to {self._names[seat]} {_bracket(self._private[seat])}"
            for seat in seats
            if seat == hero or seat in winners or not self._hand.by_seat[seat].mucked
            if self._variant is TEXAS_HOLDEM or are_known(self._private[seat])
        ]

    def _returned(self) -> list[str]:
        seat, amount = self._hand.betting.returned
        if not amount:
            return []
        return [f"Uncalled bet ({self.money(amount)}) returned to {self._names[seat]}"]

    def _decision(self, action: Action) -> str:
        if action.kind == FOLD:
            self._folded_on[action.seat] = self._hand.street
        if action.kind in (FOLD, CHECK):
            return f"{action.kind}s"
        player, cap = self._hand.by_seat[action.seat], self._record.rules.cap
        adds = action.to - player.bet
        if action.kind == RAISE:
            by = max(0, action.to - self._hand.current_bet)
            words = f"raises {self.money(by)} to {self.money(action.to)}"
        else:
            words = f"{action.kind}s {self.money(adds)}"
        if adds < player.stack:
            return words
        if 0 < cap < player.start:
            return f"{words} and has reached the {self.money(cap)} cap"
        return f"{words} and is all-in"

    def _street(self, action: Action, has_boards: bool) -> str:
        if not are_known(action.cards):
            raise Inexpressible("PokerStars text has no way to write an unknown board card.")
        board = self._hand.boards[action.board]
        is_shared = self._record.rules.boards == 1 and (
            not self._hand.is_betting_over or len(board) <= self._hand.felt.shared
        )
        name = f"{BOARD_NAMES[action.board % 4]} " if has_boards and not is_shared else ""
        earlier = tuple(board[: -len(action.cards)])
        groups = (
            f"{_bracket(earlier)} {_bracket(action.cards)}" if earlier else _bracket(action.cards)
        )
        return f"*** {name}{_STREETS.get(len(board), 'FLOP')} *** {groups}"

    def showdown(self, payout: Payout, awards: list[Award]) -> list[str]:
        boards = len(self._hand.boards)
        is_showdown = len(self._names) - len(self._folded_on) > 1
        lowless = self._lowless_boards(awards)
        if gross_winnings(awards) != payout.won:  # the rake or an odd chip fell somewhere
            awards = [Award(0, 0, payout.pot, (), payout.won)]
        lines = []
        for board in range(boards):
            if is_showdown:
                lines.append(
                    f"*** {BOARD_NAMES[board % 4] + ' ' if boards > 1 else ''}SHOW DOWN ***"
                )
            for seat in self._ending:
                player = self._hand.by_seat[seat]
                if _is_face_up(player):
                    held = self._hand_name(player, board)
                    words = f"shows {_bracket(player.shown)}{f' ({held})' if held else ''}"
                    lines.append(f"{self._names[seat]}: {words}")
                if self._has_mucked(player):
                    lines.append(f"{self._names[seat]}: mucks hand")
            lines += [
                f"{self._names[seat]} collected {self.money(share)} from {_pot(award, awards)}"
                for award in sorted(awards, key=_side_pots_first)
                if award.board == board
                for seat, share in award.shares.items()
                if share and seat not in self._cash_outs
            ]
            if board in lowless:
                lines.append("No low hand qualified")
        return lines + self._afterwards()

    def _lowless_boards(self, awards: list[Award]) -> set[int]:
        """Return the boards of a hi/lo showdown on which the cards show that no low won."""
        if not self._variant.has_low:
            return set()
        live = [player for player in self._hand.players if not (player.folded or player.mucked)]
        if len(live) < 2 or not all(are_known(p.shown) for p in live):
            return set()
        return {award.board for award in awards} - {award.board for award in awards if award.half}

    def _has_mucked(self, player: Player) -> bool:
        """Say whether to write a muck, which in Omaha may follow a show of some of the cards."""
        return bool(player.mucked) and (isinstance(self._variant, Omaha) or not _is_face_up(player))

    def _afterwards(self) -> list[str]:
        lines = [
            f"{self._names[seat]} cashed out the hand for {self.money(paid)}"
            f" | Cash Out Fee {self.money(0)}"
            for seat, paid in self._cash_outs.items()
        ]
        for seat, place in (self._record.source.places or {}).items():
            if seat in self._names:
                words = f"finished the tournament in {ordinal(place)} place"
                lines.append(
                    f"{self._names[seat]} {'wins the tournament' if place == 1 else words}"
                )
        return lines

    def summary(self, payout: Payout) -> list[str]:
        boards = [_bracket(tuple(board)) for board in self._hand.boards if board]
        lines = [SUMMARY, f"Total pot {self.money(payout.pot)} | Rake {self.money(payout.rake)}"]
        if len(boards) > 1:
            if self._record.rules.boards == 1:
                lines.append(f"Hand was run {_RUNS.get(len(boards), 'again')}")
            lines += [f"{BOARD_NAMES[at % 4]} Board {cards}" for at, cards in enumerate(boards)]
        elif boards:
            lines.append(f"Board {boards[0]}")
        for seat in sorted(self._names):
            won = payout.won.get(seat, 0)
            outcome = self._outcome(self._hand.by_seat[seat], won)
            if seat in self._cash_outs:
                outcome += " (pot not awarded as player cashed out)" if won else " (cashed out)"
            lines.append(f"Seat {seat}: {self._names[seat]}{self._position(seat)} {outcome}")
        return lines

    def _position(self, seat: int) -> str:
        posts = self._record.posts
        blinds = [post.kind for post in posts if post.seat == seat and post.kind in _BLINDS]
        if not blinds:
            return " (button)" if seat == self._record.button else ""
        button = " (button)" if seat == self._record.button and BUTTON_BLIND not in blinds else ""
        return button + "".join([f" ({_POSTS[kind]})" for kind in blinds])

    def _outcome(self, player: Player, won: int) -> str:
        if player.seat in self._folded_on:
            idle = "" if player.paid else " (didn't bet)"
            return f"folded {_FOLDED[self._folded_on[player.seat]]}{idle}"
        if _is_face_up(player) and (won or not self._has_mucked(player)):
            held = self._hand_name(player, 0) if len(self._hand.boards) == 1 else ""
            result = f"won ({self.money(won)})" if won else "lost"
            return f"showed {_bracket(player.shown)} and {result}{f' with {held}' if held else ''}"
        if won:
            return f"collected ({self.money(won)})"
        cards = self._private.get(player.seat) if player.mucked else None
        return f"mucked {_bracket(cards)}" if cards else "mucked"

    def _hand_name(self, player: Player, board: int) -> str:
        variant, hole, common = self._variant, player.shown, self._hand.boards[board]
        cards = (*hole, *common)
        is_whole = card_bits(cards).bit_count() >= variant.hole_cards + FULL_BOARD
        if not (is_whole and min(cards) in variant.deck):
            return ""
        name = variant.describe(hole, common)
        name = name[0].lower() + name[1:]
        if not variant.has_low:
            return name
        low = variant.strength(hole, common, LOW)
        if low == NO_LOW:
            return f"HI: {name}"
        return f"HI: {name}; LO: {','.join(RANKS[rank] for rank in low_ranks(low))}"


def _with_both_blinds(posts: list[Post], big_blind: int) -> list[Post]:
    live = {p.seat for p in posts if p.kind == LIVE_BLIND and p.amount == big_blind}
    dead = {p.seat: p.amount for p in posts if p.kind == DEAD_BLIND and p.seat in live}
    return [
        Post(BOTH_BLINDS, seat, amount + dead[seat])
        if kind == LIVE_BLIND and seat in dead
        else Post(kind, seat, amount)
        for kind, seat, amount in posts
        if not (kind == DEAD_BLIND and seat in dead)
    ]


def _writing_order(post: Post) -> int:
    return _POST_ORDER[post.kind]


def _side_pots_first(award: Award) -> int:
    return -award.pot


def _is_face_up(player: Player) -> bool:
    return any(card != UNKNOWN for card in player.shown)


def _bracket(cards: Cards) -> str:
    return f"[{' '.join([card_name(card) for card in cards if card != UNKNOWN])}]"


def _pot(award: Award, awards: list[Award]) -> str:
    if not award.pot:
        return "main pot" if any(other.pot for other in awards) else "pot"
    return f"side pot-{award.pot}" if any(other.pot > 1 for other in awards) else "side pot"
