"""Statistics over many hands: add up numerators and denominators, and divide last.

All the sums of some hands are the digits of one long integer, so that adding hands together, or
taking some away again, is a single addition. That integer is stored: new digits go at its top.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from struct import Struct
from typing import Final

from poker.stats import flags
from poker.stats.rates import COUNT_MASKS, Z_95, Rate, Ratio

BB_PARTS: Final = 10**6
"""Results in big blinds are added up in millionths."""

_MOST_SQUARED: Final = 10**6 * BB_PARTS  # so that no sum of squares outgrows its digit

AMOUNTS: Final = ("net", "showdown_net", "non_showdown_net", "adjusted", "bb_net", "bb_squares")
COUNTS: Final = ("hands", "other_hands", "bb_hands", "bets", "calls", *COUNT_MASKS)

_AMOUNT_BYTES: Final = 12
_LAYOUT: Final = Struct("<" + f"{_AMOUNT_BYTES}s" * len(AMOUNTS) + f"{len(COUNTS)}I")
_ONE: Final = {
    **{name: 1 << 8 * _AMOUNT_BYTES * place for place, name in enumerate(AMOUNTS)},
    **{name: 1 << 8 * (_AMOUNT_BYTES * len(AMOUNTS) + 4 * at) for at, name in enumerate(COUNTS)},
}
# Added to every amount before reading, so that a negative one borrows nothing from the next.
_MIDDLE: Final = 1 << 8 * _AMOUNT_BYTES - 1
_MIDDLES: Final = sum([_MIDDLE * _ONE[name] for name in AMOUNTS])


@lru_cache(maxsize=16384)
def holdem_digits(marks: int, net: int, big_blind: int, highlight: bool, estimated: bool) -> int:
    """Return one seat's counters for a hand of any variant, without the all-in adjustment."""
    ending = "showdown_net" if marks & flags.SHOWDOWN else "non_showdown_net"
    digits = _ONE["hands"] + net * (_ONE["net"] + _ONE[ending])
    if not estimated:
        digits += net * _ONE["adjusted"]
    if highlight:
        return digits
    digits += _flag_digits(marks)
    if big_blind and not estimated:
        parts = (2 * abs(net) * BB_PARTS + big_blind) // (2 * big_blind)
        digits += _ONE["bb_hands"] + (-parts if net < 0 else parts) * _ONE["bb_net"]
        digits += min(parts, _MOST_SQUARED) ** 2 // BB_PARTS * _ONE["bb_squares"]
    return digits


def other_game_digits(net: int, hands: int = 1) -> int:
    """Return one player's counters for hands of another game, of which only the net counts."""
    return hands * _ONE["other_hands"] + net * (_ONE["net"] + _ONE["adjusted"])


def count_in(digits: int, name: str) -> int:
    """Read one of the COUNTS, without unpacking the other sums."""
    return (digits + _MIDDLES) >> (_ONE[name].bit_length() - 1) & 0xFFFFFFFF


def luck_digits(luck: int) -> int:
    """Return the adjustment for an all-in whose net beat its expected result by `luck`."""
    return -luck * _ONE["adjusted"]


@lru_cache(maxsize=8192)
def _flag_digits(marks: int) -> int:
    bets, calls = flags.bets_and_calls(marks)
    counts = [_ONE[name] for name, mask in COUNT_MASKS.items() if marks & mask == mask]
    return sum(counts) + bets * _ONE["bets"] + calls * _ONE["calls"]


class Sums:
    """The totals of some hands, unpacked into `of` under the names in AMOUNTS and COUNTS."""

    def __init__(self, digits: int) -> None:
        parts = _LAYOUT.unpack((digits + _MIDDLES).to_bytes(_LAYOUT.size, "little"))
        self.of: dict[str, int] = dict(zip(COUNTS, parts[len(AMOUNTS) :], strict=True))
        for place, name in enumerate(AMOUNTS):
            self.of[name] = int.from_bytes(parts[place], "little") - _MIDDLE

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

    def bb_interval(self) -> tuple[float, float] | None:
        """Return the 95% interval for the true win rate, by the normal approximation."""
        hands, rate = self.of["bb_hands"], self.bb_per_100
        if rate is None or hands < 2:
            return None
        spread = self.of["bb_squares"] / BB_PARTS - hands * (rate / 100) ** 2
        margin = 100 * Z_95 * sqrt(max(0.0, spread) / (hands - 1) / hands)
        return rate - margin, rate + margin


def transfers(nets: Mapping[int, int]) -> list[tuple[int, int, int]]:
    """List (winner, loser, amount), taking each gain from the losers in proportion."""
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
