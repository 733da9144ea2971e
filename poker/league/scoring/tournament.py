"""A tournament as it runs: who is in, who went out when, and the finishing order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from poker.league.scoring.errors import LeagueError
from poker.league.scoring.places import places_by
from poker.league.scoring.seating import Seated, Seating

POOL_IS_SPLIT: Final = (
    "The prizes have been split, so the pool cannot change. Undo the split first."
)


class Elimination(NamedTuple):
    """A player going out, with who knocked them out and in which hand, if known."""

    player: str
    by: str | None = None
    stack: int | None = None
    """The stack before the hand. It orders players who go out in the same one (R27)."""
    hand: str | None = None


class Tournament:
    """A tournament's entries, rebuys, seats and eliminations. A refused step changes nothing.

    `names` gives the players' names, for the messages of refusals.
    """

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._names = names or {}
        self.entries: Counter[str] = Counter()
        self.rebuys: Counter[str] = Counter()
        self.add_ons: Counter[str] = Counter()
        self.eliminations: list[Elimination] = []
        self.seating = Seating(names=names)
        self.split: dict[str, int] = {}
        """The prizes on which those who were still in agreed (R40)."""
        self.bounties: Counter[str] = Counter()
        """Each player's knockouts that won a bounty. An entry has one, and a rebuy adds none."""
        self._with_bounty: set[str] = set()
        self._with_add_on: set[str] = set()
        self._out: dict[str, tuple[int, int]] = {}
        """In which hand each player who is out went out, counting from 1, and with what stack."""
        self._hands = 0
        self._round = 0

    @property
    def remaining(self) -> list[str]:
        return [player for player in self.entries if player not in self._out]

    @property
    def is_won(self) -> bool:
        return bool(self.eliminations) and len(self.remaining) == 1

    def is_in(self, player: str) -> bool:
        return player in self.entries and player not in self._out

    def enter(self, player: str) -> None:
        """Check a player in, early or late. For one who is out, this is a re-entry."""
        if self.is_in(player):
            raise self.refusal("already_in", player, "is already in")
        self._require_no_split()
        self.entries[player] += 1
        self._out.pop(player, None)
        self._with_bounty.add(player)
        self._with_add_on.discard(player)

    def withdraw(self, player: str) -> None:
        """Take back the check-in of someone who never played."""
        self.require_in(player)
        if any(player in (out.player, out.by) for out in self.eliminations):
            raise self.refusal("has_played", player, "has played, so cannot be taken off the list")
        self._require_no_split()
        del self.entries[player], self.rebuys[player], self.add_ons[player]
        self.seating.leave(player)

    def rebuy(self, player: str) -> None:
        """Record more chips on the same entry, which brings back a player who has gone out."""
        if player not in self.entries:
            raise self.refusal("not_in", player, "has not checked in")
        self._require_no_split()
        self.rebuys[player] += 1
        self._out.pop(player, None)

    def add_on(self, player: str) -> None:
        """Record the one add-on that an entry may take."""
        self.require_in(player)
        if player in self._with_add_on:
            raise self.refusal("has_add_on", player, "has already taken the add-on")
        self._require_no_split()
        self.add_ons[player] += 1
        self._with_add_on.add(player)

    def agree_split(self, players: Sequence[str], amounts: Sequence[int]) -> None:
        """Record the prize on which each of those still in has agreed (R40)."""
        if self.split:
            raise LeagueError("split_agreed", "A split has already been agreed.", field="type")
        if sorted(players) != sorted(self.remaining) or len(players) < 2:
            message = "A split is between all who are still in, and they are two or more."
            raise LeagueError("wrong_split", message, field="players")
        if len(amounts) != len(players):
            raise LeagueError("wrong_split", "Give one amount for each player.", field="amounts")
        self.split = dict(zip(players, amounts, strict=True))

    def draw(self, size: int, seats: Sequence[Seated]) -> None:
        """Replace the seating with a new draw, at tables of this size."""
        seating = Seating(size, self._names)
        seating.seat(seats)
        self.seating = seating

    def eliminate(self, eliminations: Sequence[Elimination], round: int = 0) -> None:
        """Put out one hand's losers. The larger stack finishes higher; equal ones tie.

        The hands of one `round` of hand-for-hand play count as one hand (R39).
        """
        self._check(eliminations)
        self._hands += not round or round != self._round
        self._round = round
        for out in sorted(eliminations, key=lambda out: out.stack or 0):
            self._out[out.player] = self._hands, out.stack or 0
            self.eliminations.append(out)
            self.seating.leave(out.player)
            if out.by and out.player in self._with_bounty:
                self.bounties[out.by] += 1
                self._with_bounty.remove(out.player)

    def places(self) -> dict[str, int]:
        """Return each player's place by their last entry. Those still in share first."""
        still_in = self._hands + 1, 0
        return places_by({player: self._out.get(player, still_in) for player in self.entries})

    def knockouts(self) -> Counter[str]:
        return Counter(out.by for out in self.eliminations if out.by)

    def require_in(self, player: str) -> None:
        """Raise LeagueError unless a player is still in."""
        if not self.is_in(player):
            state = "is already out" if player in self.entries else "has not checked in"
            raise self.refusal("not_in", player, state)

    def refusal(self, code: str, player: str, state: str) -> LeagueError:
        """Return the error that says, by name, what stands in a player's way."""
        return LeagueError(code, f"{self._names.get(player, player)} {state}.", field="players")

    def _check(self, eliminations: Sequence[Elimination]) -> None:
        leaving = Counter(out.player for out in eliminations)
        for out in eliminations:
            self.require_in(out.player)
            if leaving[out.player] > 1:
                raise self.refusal("listed_twice", out.player, "is listed twice")
            if out.by == out.player:
                raise self.refusal("own_knockout", out.player, "cannot knock themselves out")
            if out.by:
                self.require_in(out.by)
        if len({out.stack is None for out in eliminations}) > 1:
            message = "Give the starting stack of everyone who went out in this hand, or of nobody."
            raise LeagueError("stack_missing", message, field="players")
        if len(leaving) >= len(self.remaining):
            raise LeagueError("nobody_left", "Somebody must be left to win.", field="players")

    def _require_no_split(self) -> None:
        if self.split:
            raise LeagueError("split_agreed", POOL_IS_SPLIT, field="type")
