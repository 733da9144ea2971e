"""The rates: what each counts, out of what, and what it tells a beginner."""

from math import sqrt
from typing import Final, NamedTuple

from poker.stats import flags

SMALL_SAMPLE: Final = 100
"""With fewer chances than this, a rate is shown with its uncertainty."""
Z_95: Final = 1.959964  # 95 in 100 of a normal distribution lie within this many deviations

# These open COUNT_MASKS, so one more here would move every stored count after it.
_CHANCE_BITS: Final = {
    "vpip": flags.VPIP,
    "pfr": flags.PFR,
    "three_bet": flags.THREE_BET,
    "fold_to_three_bet": flags.FOLD_TO_THREE_BET,
    "steal": flags.STEAL,
    "fold_small_blind": flags.FOLD_SMALL_BLIND,
    "fold_big_blind": flags.FOLD_BIG_BLIND,
    **{
        f"{name}_{street}": bit
        for name, bits in (
            ("cbet", flags.CBET),
            ("fold_to_cbet", flags.FOLD_TO_CBET),
            ("check_raise", flags.CHECK_RAISE),
        )
        for street, bit in zip(("flop", "turn", "river"), bits[1:], strict=True)
    },
}
COUNT_MASKS: Final = {
    **{f"{name}_chances": bit for name, bit in _CHANCE_BITS.items()},
    **{name: bit << 1 for name, bit in _CHANCE_BITS.items()},
    "flops": flags.SAW[1],
    "flops_won": flags.SAW[1] | flags.COLLECTED,
    "flops_shown_down": flags.SAW[1] | flags.SHOWDOWN,
    "showdowns": flags.SHOWDOWN,
    "showdowns_won": flags.SHOWDOWN | flags.COLLECTED,
    "folds": flags.FOLDED_AFTER_FLOP,
}
"""Each count that is added up over hands, and the flags that a hand must all have to add to it.

Totals are stored in this order, so a new count goes at the end.
"""
_MASKS: Final = {**COUNT_MASKS, "bets": flags.BET_AFTER_FLOP, "calls": flags.CALLED_AFTER_FLOP}


class Rate(NamedTuple):
    """A statistic that divides some of the counts by others."""

    key: str
    label: str
    explanation: str
    counts: tuple[str, ...]
    """The counts that add up to its numerator."""
    chances: tuple[str, ...]
    """The counts that add up to its denominator."""
    is_share: bool = True
    """Whether it is a percentage, as all are but the aggression factor."""
    is_detail: bool = False
    """Whether it is another rate's figure for one street or blind, and so no headline."""

    def masks(self, *, taken: bool) -> list[int]:
        """List the sets of flags that put a hand in the numerator if `taken`, else denominator."""
        return [_MASKS[name] for name in (self.counts if taken else self.chances)]

    def interval(self, ratio: "Ratio") -> tuple[float, float] | None:
        """Return the 95% interval for the rate's true value, or None without a chance."""
        if not ratio.bottom:
            return None
        if self.is_share:
            return ratio.interval()
        low, high = Ratio(ratio.top, ratio.top + ratio.bottom).interval()
        return low / (1 - low), high / (1 - high)


class Ratio(NamedTuple):
    """A rate's numerator and denominator, each added up over hands."""

    top: int
    bottom: int

    @property
    def value(self) -> float | None:
        return self.top / self.bottom if self.bottom else None

    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% interval for the true share. There must have been a chance."""
        spread = Z_95 * sqrt(self.top * (self.bottom - self.top) / self.bottom + Z_95**2 / 4)
        centre, weight = self.top + Z_95**2 / 2, self.bottom + Z_95**2
        return max(0.0, (centre - spread) / weight), min(1.0, (centre + spread) / weight)


def _rate(key: str, label: str, explanation: str, *counts: str) -> Rate:
    """Declare a rate of these counts, by default the one named `key`, out of their chances."""
    counts = counts or (key,)
    return Rate(key, label, explanation, counts, tuple([f"{name}_chances" for name in counts]))


def _detail(key: str, label: str, explanation: str) -> Rate:
    return _rate(key, label, explanation)._replace(is_detail=True)


BEFORE_FLOP: Final = (
    _rate("vpip", "VPIP", "Chose to put chips in before the flop. Higher is looser."),
    _rate("pfr", "PFR", "Raised before the flop. Far below VPIP means a lot of calling."),
    _rate("three_bet", "3-bet", "Raised again when someone had raised before the flop."),
    _rate("fold_to_three_bet", "Fold to 3-bet", "Raised first, was re-raised and gave up."),
    _rate("steal", "Steal", "Raised from a late seat, to take the blinds, when all had folded."),
    _rate(
        "fold_to_steal",
        "Fold to steal",
        "Gave up a blind when a late seat raised first.",
        "fold_small_blind",
        "fold_big_blind",
    ),
    _detail("fold_small_blind", "Fold SB to steal", "Gave up the small blind to a steal."),
    _detail("fold_big_blind", "Fold BB to steal", "Gave up the big blind to a steal."),
)
AFTER_FLOP: Final = (
    _rate("cbet", "C-bet", "Raised last before the flop, and went on to bet it.", "cbet_flop"),
    _detail("cbet_turn", "Turn c-bet", "C-bet the flop, and bet the turn too."),
    _detail("cbet_river", "River c-bet", "C-bet the turn, and bet the river too."),
    _rate("fold_to_cbet", "Fold to c-bet", "Gave up to a c-bet on the flop.", "fold_to_cbet_flop"),
    _detail("fold_to_cbet_turn", "Fold to turn c-bet", "Gave up to a c-bet on the turn."),
    _detail("fold_to_cbet_river", "Fold to river c-bet", "Gave up to a c-bet on the river."),
    _rate(
        "check_raise",
        "Check-raise",
        "Checked, then raised when someone bet.",
        "check_raise_flop",
        "check_raise_turn",
        "check_raise_river",
    ),
    _detail("check_raise_flop", "Flop check-raise", "Checked the flop, then raised."),
    _detail("check_raise_turn", "Turn check-raise", "Checked the turn, then raised."),
    _detail("check_raise_river", "River check-raise", "Checked the river, then raised."),
    Rate(
        "af",
        "AF",
        "Bets and raises for each call after the flop. Under 1 is passive.",
        ("bets",),
        ("calls",),
        is_share=False,
    ),
    Rate(
        "afq",
        "AFq",
        "Bet or raised after the flop, rather than call or fold.",
        ("bets",),
        ("bets", "calls", "folds"),
    ),
)
AT_THE_END: Final = (
    Rate(
        "wtsd",
        "WTSD",
        "Saw the flop and stayed to the showdown.",
        ("flops_shown_down",),
        ("flops",),
    ),
    Rate(
        "wsd", "W$SD", "Won chips when it came to a showdown.", ("showdowns_won",), ("showdowns",)
    ),
    Rate(
        "wwsf",
        "WWSF",
        "Saw the flop and won chips, one way or another.",
        ("flops_won",),
        ("flops",),
    ),
)
RATES: Final = {rate.key: rate for rate in (*BEFORE_FLOP, *AFTER_FLOP, *AT_THE_END)}


class Figure(NamedTuple):
    """A statistic of results, which counts no chances."""

    key: str
    label: str
    explanation: str


WIN_RATE: Final = Figure("bb_per_100", "bb/100", "Big blinds won or lost in a hundred hands.")
ADJUSTED: Final = Figure(
    "all_in_adjusted", "All-in adjusted", "The net, had every all-in paid exactly its odds."
)
STATISTICS: Final[dict[str, Rate | Figure]] = {
    **RATES,
    WIN_RATE.key: WIN_RATE,
    ADJUSTED.key: ADJUSTED,
}
HEADLINES: Final = tuple(key for key, rate in RATES.items() if not rate.is_detail)
"""The keys of the rates that are shown first."""
