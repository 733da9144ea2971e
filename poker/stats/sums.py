"""Statistics over many hands: add up numerators and denominators, and divide last."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

from poker.stats import flags
from poker.stats.rates import COUNT_MASKS, Rate, Ratio

BB_PARTS: Final = 10**6
"""Results in big blinds are added up in millionths."""
_MOST_BB: Final = 10**9 * BB_PARTS  # so that no sum outgrows a bigint

COUNTS: Final = (*COUNT_MASKS, "bets", "calls", "hands", "bb_hands")
AMOUNTS: Final = ("net", "showdown_net", "non_showdown_net", "adjusted", "luck", "bb_net")
FIELDS: Final = (*COUNTS, *AMOUNTS)

# All the flags' counts are added in one step, as the digits of one long integer.
_DIGIT: Final = 32


class Adder:
    """Takes one player's hands, one at a time."""

    __slots__ = (
        "_digits",
        "adjusted",
        "bb_hands",
        "bb_net",
        "bets",
        "calls",
        "hands",
        "luck",
        "net",
        "non_showdown_net",
        "showdown_net",
    )

    def __init__(self) -> None:
        self._digits = self.bets = self.calls = self.hands = self.bb_hands = self.bb_net = 0
        self.net = self.showdown_net = self.non_showdown_net = self.adjusted = self.luck = 0

    def add_other_game(self, net: int) -> None:
        """It has a net and nothing else, and so nothing to adjust."""
        self.net += net
        self.adjusted += net

    def add_result(self, marks: int, net: int, *, estimated: bool) -> None:
        self.hands += 1
        self.net += net
        if marks & flags.SHOWDOWN:
            self.showdown_net += net
        else:
            self.non_showdown_net += net
        if not estimated:
            self.adjusted += net

    def add_luck(self, luck: int) -> None:
        """By how much an all-in's net beat its adjusted result."""
        self.luck += luck
        self.adjusted -= luck

    def add_rates(self, marks: int, bets: int, calls: int) -> None:
        self._digits += _as_digits(marks)
        self.bets += bets
        self.calls += calls

    def add_win_rate(self, net: int, big_blind: int) -> None:
        self.bb_hands += 1
        parts = (2 * abs(net) * BB_PARTS + big_blind) // (2 * big_blind)
        self.bb_net += min(parts, _MOST_BB) * (-1 if net < 0 else 1)

    def values(self) -> list[int]:
        """In the order of FIELDS."""
        digits, mask = self._digits, (1 << _DIGIT) - 1
        return [
            *[digits >> _DIGIT * place & mask for place in range(len(COUNT_MASKS))],
            *(self.bets, self.calls, self.hands, self.bb_hands, self.net, self.showdown_net),
            *(self.non_showdown_net, self.adjusted, self.luck, self.bb_net),
        ]


@lru_cache(maxsize=8192)
def _as_digits(marks: int) -> int:
    masks = COUNT_MASKS.values()
    return sum([1 << _DIGIT * place for place, mask in enumerate(masks) if marks & mask == mask])


class Sums:
    """What some hands add up to, by the names in FIELDS."""

    def __init__(self, values: Iterable[int] = (0,) * len(FIELDS)) -> None:
        self.of = dict(zip(FIELDS, values, strict=True))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums([self.of[name] + other.of[name] for name in FIELDS])

    def ratio(self, rate: Rate) -> Ratio:
        top = bottom = 0
        for name in rate.counts:
            top += self.of[name]
        for name in rate.chances:
            bottom += self.of[name]
        return Ratio(top, bottom)

    @property
    def bb_per_100(self) -> float | None:
        hands = self.of["bb_hands"]
        return 100 * self.of["bb_net"] / (hands * BB_PARTS) if hands else None


def transfers(nets: Mapping[int, int]) -> list[tuple[int, int, int]]:
    """Winner, loser and amount: each gain comes from the losers, in proportion to their losses."""
    losses = [(seat, -net) for seat, net in nets.items() if net < 0]
    moved = []
    for winner, gain in nets.items():
        if gain > 0:
            lost = sum([loss for _, loss in losses])
            for loser, loss in losses:
                part = gain * loss // lost
                moved.append((winner, loser, part))
                gain -= part
                lost -= loss
    return moved
