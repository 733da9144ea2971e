"""Derives what is stored of a verdict, for imports, live hands and rebuilds alike."""

from typing import NamedTuple

from club.hands.models import Pick
from club.hands.models.hands import variant_column
from poker.history.record import HandRecord
from poker.history.verdict import MISMATCH, Verdict
from poker.stats import RUN_OUT, count, hand_flags, holdings


class HandResult(NamedTuple):
    """The derived columns of a Hand."""

    audit: str = ""
    counted: bool = False
    pot: int = 0
    flags: int = 0
    holdings: str = ""
    luck_pending: bool = False
    variant: str = ""


class SeatResult(NamedTuple):
    """The columns of a HandPlayer, other than its hand and player."""

    seat: int
    place: int
    net: int | None
    flags: int


def as_picked(verdict: Verdict, pick: str) -> Verdict:
    """Return the verdict with the payout that stands: the source's if a manager picked that."""
    return verdict.as_stated() if pick == Pick.SOURCE else verdict


def derive(
    public: HandRecord, verdict: Verdict, pick: str = ""
) -> tuple[HandResult, list[SeatResult]]:
    """Return the columns of a hand and of its seats, by the payout that the `pick` lets stand."""
    verdict = as_picked(verdict, pick)
    payout, variant = verdict.payout, variant_column(public.rules.variant)
    if payout is None:
        return HandResult(verdict.status, variant=variant), no_results(public)
    counters = count(public, verdict)
    flags = hand_flags(counters)
    counted = verdict.status != MISMATCH or bool(pick)
    shown = holdings(public) if public.variant else ""
    is_run_out = bool(flags & RUN_OUT)
    return HandResult(verdict.status, counted, payout.pot, flags, shown, is_run_out, variant), [
        SeatResult(seat.number, place, payout.nets[seat.number], counters[seat.number])
        for place, seat in enumerate(public.seats)
    ]


def no_results(record: HandRecord) -> list[SeatResult]:
    return [SeatResult(seat.number, place, None, 0) for place, seat in enumerate(record.seats)]
