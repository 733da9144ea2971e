"""What one hand adds to each player's statistics. This runs for every hand imported."""

from typing import Final

from poker.engine.actions import BOARD, BUTTON_BLIND, CHECK, DECISIONS, FOLD, STRADDLE, Action
from poker.engine.positions import positions
from poker.engine.posts import LIVE_POSTS
from poker.history.record import HandRecord
from poker.history.verdict import ILLEGAL, Verdict
from poker.stats import flags, places
from poker.stats.all_in import find_run_out
from poker.stats.flags import chance
from poker.stats.options import Options, ask_engine, is_deep

_RIVER: Final = 3
_NO_LIMITS: Final = Options()


def count(record: HandRecord, verdict: Verdict) -> dict[int, int]:
    """Return every seat's `flags`, which are 0 in an unsupported game or without a result."""
    if record.variant is None or verdict.payout is None:
        return {seat.number: 0 for seat in record.seats}
    actions = verdict.actions
    is_plain = verdict.status != ILLEGAL and is_deep(record, actions)
    options = _NO_LIMITS if is_plain else ask_engine(record, actions)
    tracker = _ChanceTracker(record)
    tracker.follow(actions, options)

    live = [player for player in tracker.players.values() if not player.folded]
    if len(live) > 1:
        is_run_out = bool(options.all_in) and find_run_out(record, verdict) is not None
        for player in live:
            player.flags |= flags.SHOWDOWN | (flags.RUN_OUT if is_run_out else 0)
    counters = {}
    for seat, player in tracker.players.items():
        if seat in options.all_in:
            player.flags |= flags.ALL_IN
        if verdict.payout.won.get(seat, 0):
            player.flags |= flags.COLLECTED
        counters[seat] = player.flags | flags.numbers(player.position, player.bets, player.calls)
    return counters


def hand_flags(counters: dict[int, int]) -> int:
    """Combine the seats' flags into those of the hand, which say what anyone did."""
    together = 0
    for each in counters.values():
        together |= each
    return together & flags.ALL


class _PlayerCounts:
    """What one player has done so far in the hand that is being counted."""

    __slots__ = ("bets", "calls", "checked", "decisions", "flags", "folded", "position")

    def __init__(self, position: int) -> None:
        self.position = position
        self.flags = 0
        self.bets = 0
        self.calls = 0
        self.decisions = 0  # before the flop
        self.checked = 0  # the street of their latest decision, if that was a check
        self.folded = False


class _ChanceTracker:
    """Follows the decisions, and marks each chance that they gave."""

    def __init__(self, record: HandRecord) -> None:
        named = positions(record)
        self.players = {
            seat.number: _PlayerCounts(places.GROUP_OF_POSITION[named[seat.number]])
            for seat in record.seats
        }
        self.street = 0
        self.current_bet = record.rules.big_blind
        self.raises = 0  # in this round; after the flop the first bet is one
        self.is_unopened = True  # all have folded so far
        self.is_steal = False  # a late seat raised first, and all since have folded
        self.opener: _PlayerCounts | None = None  # the first raiser, until their next decision
        self.leader: _PlayerCounts | None = None  # who may c-bet on this street
        self.next_leader: _PlayerCounts | None = None  # who may on the next, as things stand
        self.big_blind = places.BIG_BLIND  # the position that defends it
        for post in record.posts:
            if post.kind in LIVE_POSTS and post.amount > self.current_bet:
                self.current_bet = post.amount
            if post.kind == STRADDLE:
                self.is_unopened = False
            elif post.kind == BUTTON_BLIND:
                self.big_blind = places.BUTTON

    def follow(self, actions: list[Action], options: Options) -> None:
        for index, action in enumerate(actions):
            kind = action.kind
            if kind == BOARD:
                if not action.board and self.street < _RIVER:
                    self._next_street()
            elif kind in DECISIONS and action.seat in self.players:
                player = self.players[action.seat]
                if index not in options.no_choice and not player.folded:
                    raised = action.to > self.current_bet
                    could_raise = raised or index not in options.no_raise
                    if self.street:
                        self._after_flop(player, kind, raised, could_raise)
                    else:
                        self._before_flop(player, kind, raised, could_raise)
                    if raised:
                        self.current_bet = action.to
                        self.raises += 1
                if kind == FOLD:
                    player.folded = True

    def _next_street(self) -> None:
        self.street += 1
        self.current_bet = self.raises = 0
        self.leader, self.next_leader = self.next_leader, None
        for player in self.players.values():
            if not player.folded:
                player.flags |= flags.SAW[self.street]

    def _before_flop(
        self, player: _PlayerCounts, kind: str, raised: bool, could_raise: bool
    ) -> None:
        folded = kind == FOLD
        marks = chance(flags.VPIP, not folded and kind != CHECK)
        if could_raise:
            marks |= chance(flags.PFR, raised)
            if self.raises == 1:
                marks |= chance(flags.THREE_BET, raised)
        if player is self.opener:
            self.opener = None
            if self.raises == 2:
                marks |= chance(flags.FOLD_TO_THREE_BET, folded)
        if self.is_steal and not player.decisions:
            if player.position == places.SMALL_BLIND:
                marks |= chance(flags.FOLD_SMALL_BLIND, folded)
            elif player.position == self.big_blind:
                marks |= chance(flags.FOLD_BIG_BLIND, folded)
        may_steal = (
            self.is_unopened
            and could_raise
            and places.CUTOFF <= player.position <= places.SMALL_BLIND
        )
        if may_steal:
            marks |= chance(flags.STEAL, raised)
        player.flags |= marks
        player.decisions += 1

        if not folded:
            self.is_unopened = False
            self.is_steal = may_steal and raised
        if raised:
            self.next_leader = player
            if not self.raises:
                self.opener = player

    def _after_flop(
        self, player: _PlayerCounts, kind: str, raised: bool, could_raise: bool
    ) -> None:
        street = self.street
        if not self.raises:
            if player is self.leader and could_raise:
                player.flags |= chance(flags.CBET[street], raised)
                self.next_leader = player if raised else None
        else:
            if self.next_leader is not None:
                player.flags |= chance(flags.FOLD_TO_CBET[street], kind == FOLD)
            if player.checked == street and could_raise:
                player.flags |= chance(flags.CHECK_RAISE[street], raised)
            if raised:
                self.next_leader = None

        player.checked = street if kind == CHECK else 0
        if raised:
            player.bets += 1
            player.flags |= flags.BET_AFTER_FLOP
        elif kind == FOLD:
            player.flags |= flags.FOLDED_AFTER_FLOP
        elif kind != CHECK:
            player.calls += 1
            player.flags |= flags.CALLED_AFTER_FLOP
