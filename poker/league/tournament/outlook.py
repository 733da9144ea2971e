"""What a running tournament means for the league: its places' points and the standings."""

from collections.abc import Collection, Sequence

from poker.league.scoring.scheme import FinishedEvent, PlayerResult, Scheme, score
from poker.league.scoring.standings import Standing, standings
from poker.league.scoring.totals import SeasonTotal, with_event


def remaining_place_points(
    scheme: Scheme, event: FinishedEvent, still_in: Collection[str]
) -> dict[int, int]:
    """Return the points for each place that is left, from the next place out up to first.

    They include attendance and the multiplier, and are those of a player with no knockouts.
    """
    buy_in = next((result.buy_in for result in event.results if result.player in still_in), 0)
    results = [PlayerResult("", place, buy_in=buy_in) for place in range(len(still_in), 0, -1)]
    scores = score(scheme, event._replace(results=results))
    return {scored.result.place: scored.points for scored in scores}


def standings_if_ended_now(
    scheme: Scheme, totals: Sequence[SeasonTotal], event: FinishedEvent
) -> list[Standing]:
    """Return the standings with a running event, in whose results those still in share first.

    `totals` are the season's without the event. Each `movement` is against those, even if they
    hold another event of the same night.
    """
    return standings(scheme, with_event(scheme, totals, event), earlier=totals)
