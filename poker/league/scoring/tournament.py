"""A tournament as it runs: who is in, who went out when, and the finishing order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from poker.league.scoring.errors import LeagueError
from poker.league.scoring.places import places_by


class Elimination(NamedTuple):
    """A player going out, with who knocked them out and in which hand, if known."""

    player: str
    by: str | None = None
    stack: int | None = None
    """The stack before the hand. It orders players who go out in the same one (R27)."""
    hand: str | None = None


class Tournament:
    """A tournament's entries, rebuys and eliminations. A refused step changes nothing.

    `names` gives the players' names, for the messages of refusals.
    """

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._names = names or {}
        self.entries: Counter[str] = Counter()
        self.rebuys: Counter[str] = Counter()
        self.eliminations: list[Elimination] = []
        self._out: dict[str, int] = {}
        """When each player who is out went out; later is larger, and equal is a tie."""
        self._clock = 0

    @property
    def remaining(self) -> list[str]:
        return [player for player in self.entries if player not in self._out]

    def is_in(self, player: str) -> bool:
        return player in self.entries and player not in self._out

    def enter(self, player: str) -> None:
        """Check a player in, early or late. For one who is out, this is a re-entry."""
        if self.is_in(player):
            raise self._refusal("already_in", player, "is already in")
        self.entries[player] += 1
        self._out.pop(player, None)

    def withdraw(self, player: str) -> None:
        """Take back the check-in of someone who never played."""
        self._require_in(player)
        if any(player in (out.player, out.by) for out in self.eliminations):
            raise self._refusal("has_played", player, "has played, so cannot be taken off the list")
        del self.entries[player], self.rebuys[player]

    def rebuy(self, player: str) -> None:
        """Record more chips on the same entry, which brings back a player who has gone out."""
        if player not in self.entries:
            raise self._refusal("not_in", player, "has not checked in")
        self.rebuys[player] += 1
        self._out.pop(player, None)

    def eliminate(self, eliminations: Sequence[Elimination]) -> None:
        """Put out one hand's losers. The larger stack finishes higher; equal ones tie."""
        self._check(eliminations)
        stacks = sorted({out.stack or 0 for out in eliminations})
        for out in sorted(eliminations, key=lambda out: out.stack or 0):
            self._out[out.player] = self._clock + stacks.index(out.stack or 0)
            self.eliminations.append(out)
        self._clock += len(stacks)

    def places(self) -> dict[str, int]:
        """Return each player's place by their last entry. Those still in share first."""
        return places_by({player: self._out.get(player, self._clock) for player in self.entries})

    def knockouts(self) -> Counter[str]:
        return Counter(out.by for out in self.eliminations if out.by)

    def _check(self, eliminations: Sequence[Elimination]) -> None:
        leaving = Counter(out.player for out in eliminations)
        for out in eliminations:
            self._require_in(out.player)
            if leaving[out.player] > 1:
                raise self._refusal("listed_twice", out.player, "is listed twice")
            if out.by == out.player:
                raise self._refusal("own_knockout", out.player, "cannot knock themselves out")
            if out.by:
                self._require_in(out.by)
        if len({out.stack is None for out in eliminations}) > 1:
            message = "Give the starting stack of everyone who went out in this hand, or of nobody."
            raise LeagueError("stack_missing", message, field="players")
        if len(leaving) >= len(self.remaining):
            raise LeagueError("nobody_left", "Somebody must be left to win.", field="players")

    def _require_in(self, player: str) -> None:
        if not self.is_in(player):
            state = "is already out" if player in self.entries else "has not checked in"
            raise self._refusal("not_in", player, state)

    def _refusal(self, code: str, player: str, state: str) -> LeagueError:
        return LeagueError(code, f"{self._names.get(player, player)} {state}.", field="players")
