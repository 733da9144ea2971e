from collections.abc import Iterator
from typing import Any, Final, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.common.caller import Caller
from club.common.errors import NotFound
from club.hands.search.scope import labelled
from club.hands.selectors.hand_list import rows_of
from club.leagues.selectors.standings import league_record
from club.stats.charts import winnings_chart
from club.stats.filters import StatFilters
from club.stats.rate_display import read, signed
from club.stats.selectors import details
from club.stats.selectors.details import StartingHand
from club.stats.selectors.profiles import FEW_HANDS, Profile, graph_of, profile_of
from club.stats.selectors.summed import get_player, is_adjusting
from club.stats.views.cells import cells, counts, gauge
from club.stats.views.links import game_tabs, hands_url
from poker.stats import rates
from poker.stats.places import POSITION_GROUPS
from poker.stats.rates import HEADLINES, RATES
from poker.stats.sums import Sums

_GROUPS: Final = {
    "Before the flop": rates.BEFORE_FLOP,
    "After the flop": rates.AFTER_FLOP,
    "At the end": rates.AT_THE_END,
}
_BY_POSITION: Final = (rates.WIN_RATE, RATES["vpip"], RATES["pfr"])
_POSITION_LABELS: Final = labelled(POSITION_GROUPS)
_SHADES: Final = 4
_MOST_OPPONENTS: Final = 50


class Shown(NamedTuple):
    rate: rates.Rate
    text: str
    counts: str
    gauge: str


class Cell(NamedTuple):
    """A starting hand, and how deeply it is shaded for its net and for being played."""

    hand: StartingHand
    result: str
    played: int


@require_safe
def player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    context = _start(request, slug, player_id)
    if (profile := context.get("profile")) is None:
        return render(request, "stats/player.html", context, status=400)
    line, url = profile.line, context["hands_url"]
    context |= {
        "tabs": game_tabs(request, profile.games, line.game),
        "seasons": league_record(profile.player),
    }
    if line.dealt:
        context |= {
            "win_rate": signed(line.sums.bb_per_100),
            "win_rate_range": [signed(end) for end in line.sums.bb_interval() or ()],
            "figures": (rates.WIN_RATE, rates.ADJUSTED),
            "chart": winnings_chart(graph_of(profile)),
            "groups": {title: _readings(line.sums, group, url) for title, group in _GROUPS.items()},
            "positions": list(_positions(profile)),
            "is_adjusting": is_adjusting(profile.player.club),
        }
    if 0 < line.dealt <= FEW_HANDS:
        context |= _details(profile, Caller.of(request))
    return render(request, "stats/player.html", context)


@require_safe
def player_details(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    """The part of the page that reads every hand. It follows later where those are many."""
    context = _start(request, slug, player_id)
    profile = context.get("profile") or profile_of(context["player"], context["search"].scope)
    context |= _details(profile, Caller.of(request))
    is_part = "HX-Request" in request.headers
    return render(request, f"stats/{'details' if is_part else 'details_page'}.html", context)


def _start(request: HttpRequest, slug: str, player_id: UUID) -> dict[str, Any]:
    who = get_player(Caller.of(request), player_id)
    if who.club.slug != slug:
        raise NotFound("The club has no such player.")
    search = StatFilters(request.GET, club=who.club)
    context = {"club": who.club, "player": who, "search": search}
    if search.is_valid():
        profile = profile_of(who, search.scope)
        context |= {
            "profile": profile,
            "sums": profile.line.sums.of,
            "query": search.query_with(profile.line.game._asdict()),
            "hands_url": hands_url(who.club, profile.search()),
        }
    return context


def _readings(
    sums: Sums, group: tuple[rates.Rate, ...], url: str
) -> list[tuple[Shown, list[Shown]]]:
    """Each headline rate, with those for single streets or blinds that had a chance."""
    found: list[tuple[Shown, list[Shown]]] = []
    for rate in group:
        reading = read(sums, rate)
        shown = Shown(rate, reading.text, counts(reading, url), gauge(reading))
        if rate.key in HEADLINES:
            found.append((shown, []))
        elif reading.bottom:
            found[-1][1].append(shown)
    return found


def _positions(profile: Profile) -> Iterator[dict[str, str]]:
    for name, sums in profile.positions.items():
        url = hands_url(profile.player.club, profile.search() | {"position": name})
        yield {"key": name, "name": _POSITION_LABELS[name], "cells": cells(sums, _BY_POSITION, url)}


def _details(profile: Profile, caller: Caller) -> dict[str, Any]:
    grid = details.starting_hands(profile, caller)
    hands = [hand for row in grid for hand in row]
    sizes = sorted(abs(hand.net) for hand in hands if hand.net)
    opponents = details.opponents(profile)
    busiest = sorted(opponents, key=lambda each: -each.won - each.lost)[:_MOST_OPPONENTS]
    return {
        "grid": [[_cell(hand, sizes) for hand in row] for row in grid],
        "known": sum(hand.hands for hand in hands),
        "opponents": [each for each in opponents if each in busiest],
        "more_opponents": len(opponents) - len(busiest),
        "pots": {
            result: rows_of(own, caller, profile.player.pk)
            for result, own in details.biggest_pots(profile).items()
        },
    }


def _cell(hand: StartingHand, sizes: list[int]) -> Cell:
    """A result is shaded by its rank, so that one huge pot does not wash out the rest."""
    result = "even"
    if hand.net:
        shade = 1 + _SHADES * sizes.index(abs(hand.net)) // len(sizes)
        result = f"{'up' if hand.net > 0 else 'down'}-{shade}"
    return Cell(hand, result, -(-_SHADES * hand.played // (hand.hands or 1)))
