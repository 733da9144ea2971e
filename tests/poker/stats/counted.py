"""Small hands for the statistics. With three players p1 is SB, p2 is BB and p3 has the button."""

from poker.audit.settling import audit
from poker.stats import count
from poker.stats.rates import RATES
from poker.stats.sums import Sums, holdem_digits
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


def digits(*actions, highlight=False, estimated=False, **table):
    """What this one hand adds for each seat."""
    told, verdict = audited(*actions, **table)
    nets, big_blind = verdict.payout.nets, told.rules.big_blind
    return {
        seat: holdem_digits(counters, nets[seat], big_blind, highlight, estimated)
        for seat, counters in count(told, verdict).items()
    }


def sums(*actions, **table):
    return {seat: Sums(each) for seat, each in digits(*actions, **table).items()}


def rate(key, *actions, **table):
    """The rate for p1, p2 and so on, as "1/1 0/1 0/0"."""
    return " ".join(
        "{}/{}".format(*each.ratio(RATES[key])) for each in sums(*actions, **table).values()
    )
