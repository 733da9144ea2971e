"""Ranks from totals, with the reason for every order that points alone do not give."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import Final, NamedTuple

from poker.league.scoring.scheme import Scheme
from poker.league.scoring.tie_breaks import TIE_BREAKS
from poker.league.scoring.totals import SeasonTotal, as_of, night_dates

FORM_NIGHTS: Final = 5
RACE_NIGHTS: Final = 60


class TieBreakDecision(NamedTuple):
    """The tie-break that parted a player from the nearest rival on the same points."""

    rule: str
    value: str
    rival: str
    rival_value: str
    ahead: bool


class Standing(NamedTuple):
    """One player's row in a season's standings."""

    player: str
    rank: int
    points: int
    movement: int | None
    """Ranks gained since before the last night; None for a player who had no rank then."""
    nights: int
    events: int
    wins: int
    knockouts: int
    form: Sequence[int | None]
    """The best place on each of the season's last nights, oldest first; None if absent."""
    eligible: bool
    """Has played the minimum of nights."""
    qualifies: bool
    decided_by: TieBreakDecision | None


class Race(NamedTuple):
    """Each player's total after each of these nights."""

    dates: list[date]
    points: dict[str, list[int]]


def standings(
    scheme: Scheme, totals: Sequence[SeasonTotal], *, earlier: Sequence[SeasonTotal] | None = None
) -> list[Standing]:
    """Return the standings, best first. Players whom no tie-break parts share a rank.

    Movement is against the `earlier` totals, by default those of the night before the last.
    """
    dates = night_dates(totals)
    if earlier is None:
        earlier = as_of(totals, dates[-2]) if len(dates) > 1 else []
    before = {total.player: rank for rank, level in _ranks(scheme, earlier, {}) for total in level}
    decisions: dict[str, TieBreakDecision] = {}
    table: list[Standing] = []
    qualified = 0
    for rank, level in _ranks(scheme, totals, decisions):
        has_room = qualified < (scheme.qualifiers or 0)
        for total in level:
            eligible = is_eligible(scheme, total)
            qualified += eligible
            table.append(
                Standing(
                    player=total.player,
                    rank=rank,
                    points=total.points,
                    movement=before[total.player] - rank if total.player in before else None,
                    nights=total.nights,
                    events=len(total.scores),
                    wins=total.wins,
                    knockouts=total.knockouts,
                    form=_form(total, dates[-FORM_NIGHTS:]),
                    eligible=eligible,
                    qualifies=eligible and has_room,
                    decided_by=decisions.get(total.player),
                )
            )
    return table


def is_eligible(scheme: Scheme, total: SeasonTotal) -> bool:
    """Say whether a player has played enough nights to qualify."""
    return total.nights >= scheme.min_nights


def race(totals: Sequence[SeasonTotal], players: Sequence[str]) -> Race:
    """Return these players' totals through the season, at up to RACE_NIGHTS of its nights."""
    days = {adjustment.date for total in totals for adjustment in total.adjustments}
    nights = night_dates(totals)
    if nights and days and max(days) > nights[-1]:
        nights.append(max(days))  # so that every line ends on the player's total
    stride = -(-len(nights) // RACE_NIGHTS) or 1
    dates = nights[::-stride][::-1]
    by_player = {total.player: total for total in totals}
    return Race(dates, {p: [by_player[p].as_of(day).points for day in dates] for p in players})


def _form(total: SeasonTotal, dates: Sequence[date]) -> list[int | None]:
    recent = [scored for scored in total.scores if scored.event.date >= dates[0]]
    return [
        min((scored.result.place for scored in recent if scored.event.date == day), default=None)
        for day in dates
    ]


def _ranks(
    scheme: Scheme, totals: Sequence[SeasonTotal], decisions: dict[str, TieBreakDecision]
) -> Iterator[tuple[int, list[SeasonTotal]]]:
    """Yield each rank with the players who share it, and note the tie-breaks in `decisions`."""
    points = {total.player: total.points for total in totals}
    ordered = sorted(totals, key=lambda total: -points[total.player])
    rank = 1
    for _, tied in groupby(ordered, key=lambda total: points[total.player]):
        for level in _break_ties(list(tied), scheme.tie_breaks, decisions):
            yield rank, level
            rank += len(level)


def _break_ties(
    tied: list[SeasonTotal], rules: Sequence[str], decisions: dict[str, TieBreakDecision]
) -> Iterator[list[SeasonTotal]]:
    """Split players on equal points by each rule in turn, noting the last that parted each."""
    if len(tied) == 1 or not rules:
        yield tied
        return
    measures = {total.player: TIE_BREAKS[rules[0]].measure(total, tied) for total in tied}
    tied.sort(key=lambda total: measures[total.player].key, reverse=True)
    groups = [list(group) for _, group in groupby(tied, lambda total: measures[total.player].key)]
    for index, group in enumerate(groups):
        if len(groups) > 1:
            ahead = index + 1 < len(groups)
            rival = (groups[index + 1][0] if ahead else groups[index - 1][-1]).player
            for total in group:
                own = measures[total.player].shown
                decisions[total.player] = TieBreakDecision(
                    rules[0], own, rival, measures[rival].shown, ahead
                )
        yield from _break_ties(group, rules[1:], decisions)
