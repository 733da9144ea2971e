"""Small hands for the statistics. With three players p1 is SB, p2 is BB and p3 has the button."""

from poker.audit import audit
from poker.stats import count
from poker.stats.rates import RATES
from poker.stats.sums import Adder, Sums
from tests.poker.play import record

FLOP, TURN, RIVER = "d db 2c7d9h", "d db Jc", "d db 3d"
RUN_OUT = f"{FLOP}, {TURN}, {RIVER}"
FOUR = (500,) * 4
SIX = (500,) * 6


def checked_down(*players):
    checks = ", ".join(f"p{player} cc" for player in players)
    return f"{FLOP}, {checks}, {TURN}, {checks}, {RIVER}, {checks}"


def audited(*actions, status="ok", **table):
    told = record(*actions, **table)
    verdict = audit(told)
    assert verdict.status == status, verdict.finding
    return told, verdict


def sums(*actions, **table):
    """Each seat's Sums over this one hand."""
    told, verdict = audited(*actions, **table)
    found = {}
    for seat, counters in count(told, verdict).items():
        adder = Adder()
        adder.add_result(counters.flags, verdict.payout.nets[seat], estimated=False)
        adder.add_rates(counters.flags, counters.bets, counters.calls)
        adder.add_win_rate(verdict.payout.nets[seat], told.rules.big_blind)
        found[seat] = Sums(adder.values())
    return found


def rate(key, *actions, **table):
    """The rate for p1, p2 and so on, as "1/1 0/1 0/0"."""
    return " ".join(
        "{}/{}".format(*each.ratio(RATES[key])) for each in sums(*actions, **table).values()
    )
