"""The page of one player's statistics."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Final, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.common.caller import Caller
from club.common.errors import NotFound
from club.hands.search.scope import labelled
from club.hands.selectors.hand_list import rows_of
from club.members.selectors.namesakes import player_labels
from club.stats.access import player_to_view
from club.stats.charts import winnings_chart
from club.stats.filters import StatFilters
from club.stats.finding_text import finding_texts
from club.stats.rate_display import ALL_GAMES, signed
from club.stats.selectors.details import StartingHand, details_of
from club.stats.selectors.habits import habits_of
from club.stats.selectors.profiles import FEW_HANDS, Profile, graph_of, profile_of
from club.stats.views.cells import cells_of
from club.stats.views.links import hands_url, switches
from club.stats.views.readings import readings_of
from poker.stats import rates
from poker.stats.holdings import is_named_by_pairs
from poker.stats.places import POSITION_GROUPS
from poker.stats.rates import RATES

_GROUPS: Final = {
    "Before the flop": rates.BEFORE_FLOP,
    "After the flop": rates.AFTER_FLOP,
    "At the end": rates.AT_THE_END,
}
_BY_POSITION: Final = (rates.WIN_RATE, RATES["vpip"], RATES["pfr"])
_POSITION_LABELS: Final = labelled(POSITION_GROUPS)
_SHADES: Final = 4
_MOST_OPPONENTS: Final = 50


class GridCell(NamedTuple):
    """A starting hand, and how deeply it is shaded for its net and for being played."""

    hand: StartingHand
    result: str
    played: int


@require_safe
def player_page(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    context = _shared_context(request, slug, player_id)
    if (profile := context.get("profile")) is None:
        return render(request, "stats/player.html", context, status=400)
    line, caller = profile.line, Caller.of(request)
    context |= {
        "switches": switches(request, profile.choice),
        "seasons": profile.seasons,
    }
    if line.dealt:
        graph = graph_of(profile)
        habits = habits_of(profile, graph)
        texts = finding_texts(habits.findings, profile.player, caller)
        context |= {
            "findings": list(zip(texts, habits.findings, strict=True)),
            "win_rate": signed(line.sums.bb_per_100),
            "win_rate_range": [signed(end) for end in line.sums.bb_interval() or ()],
            "figures": (rates.WIN_RATE, rates.ADJUSTED),
            "chart": winnings_chart(graph),
            "groups": {
                title: readings_of(group, line.sums, habits) for title, group in _GROUPS.items()
            },
            "has_others": any(each.comparison.others is not None for each in habits.rates.values()),
            "positions": list(_positions(profile)),
            "is_adjusting": profile.is_adjusting,
        }
    if profile.choice.leaves_hands_out:
        every_game = replace(profile, scope=replace(profile.scope, variant=None))
        context["all_games"] = ALL_GAMES
        context["all_hands_url"] = hands_url(profile.player.club, every_game.search())
    if 0 < line.dealt <= FEW_HANDS:
        context |= _details(profile, caller, context["labels"])
    return render(request, "stats/player.html", context)


@require_safe
def player_details(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    """Show the starting hands, opponents and biggest pots, which load later with many hands."""
    context = _shared_context(request, slug, player_id)
    profile = context.get("profile") or profile_of(context["player"], context["search"].scope)
    context |= _details(profile, Caller.of(request), context["labels"])
    is_part = "HX-Request" in request.headers
    return render(request, f"stats/{'details' if is_part else 'details_page'}.html", context)


def _shared_context(request: HttpRequest, slug: str, player_id: UUID) -> dict[str, Any]:
    caller = Caller.of(request)
    player = player_to_view(caller, player_id)
    if player.club.slug != slug:
        raise NotFound("The club has no such player.")
    search = StatFilters(request.GET, club=player.club)
    labels = player_labels(caller, player.club)
    context = {"club": player.club, "player": player, "labels": labels, "search": search}
    if search.is_valid():
        profile = profile_of(player, search.scope, one_variant=True)
        context |= {
            "profile": profile,
            "sums": profile.line.sums.of,
            "query": search.query_with(profile.choice.as_query()),
            "hands_url": hands_url(player.club, profile.search()),
        }
    return context


def _positions(profile: Profile) -> Iterator[dict[str, Any]]:
    for name, sums in profile.positions:
        url = hands_url(profile.player.club, profile.search() | {"position": name})
        yield {
            "key": name,
            "name": _POSITION_LABELS[name],
            "sums": sums,
            "cells": cells_of(sums, _BY_POSITION),
            "hands_url": url,
        }


def _details(profile: Profile, caller: Caller, labels: Mapping[UUID, str]) -> dict[str, Any]:
    details = details_of(profile, caller)
    grid = details.starting_hands()
    hands = [hand for row in grid for hand in row]
    sizes = sorted(abs(hand.net) for hand in hands if hand.net)
    opponents = details.opponents()
    busiest = sorted(opponents, key=lambda each: -each.won - each.lost)[:_MOST_OPPONENTS]
    won, lost = details.biggest_pots().values()
    pots = rows_of(won + lost, caller, profile.player.pk)
    return {
        "grid": [[_grid_cell(hand, sizes) for hand in row] for row in grid],
        "is_by_pairs": is_named_by_pairs(profile.variant),
        "known": sum(hand.hands for hand in hands),
        "opponents": [
            each._replace(player=each.player and each.player.labelled(labels))
            for each in opponents
            if each in busiest
        ],
        "more_opponents": len(opponents) - len(busiest),
        "pots": {"won": pots[: len(won)], "lost": pots[len(won) :]},
    }


def _grid_cell(hand: StartingHand, sizes: list[int]) -> GridCell:
    """Shade a result by its rank, so that one huge pot does not wash out the rest."""
    result = "even"
    if hand.net:
        shade = 1 + _SHADES * sizes.index(abs(hand.net)) // len(sizes)
        result = f"{'up' if hand.net > 0 else 'down'}-{shade}"
    return GridCell(hand, result, -(-_SHADES * hand.played // (hand.hands or 1)))
