"""The page with a row of statistics for each of the club's players."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.common.caller import Caller
from club.common.paging import page_of_list
from club.members.selectors.namesakes import player_labels
from club.members.selectors.people import get_club
from club.stats.filters import StatFilters
from club.stats.rate_display import DEFAULT_SORT, sorted_lines
from club.stats.selectors import summed
from club.stats.selectors.summed import StatLine
from club.stats.views.cells import cells_of
from club.stats.views.links import game_tabs, hands_url
from poker.stats.rates import ADJUSTED, HEADLINES, STATISTICS, WIN_RATE, Figure

_PAGE_SIZE: Final = 100
_STATISTICS: Final = [STATISTICS[key] for key in (WIN_RATE.key, ADJUSTED.key, *HEADLINES)]
_COLUMNS: Final = (
    Figure("player", "Player", ""),
    Figure("hands", "Hands", "Hold'em hands dealt."),
    Figure("net", "Net", "Chips won, less chips put in."),
    *_STATISTICS,
)


class Heading(NamedTuple):
    label: str
    explanation: str
    sort: str
    """What a click sorts by."""
    direction: str


@require_safe
def club_table(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = get_club(caller, slug)
    search = StatFilters(request.GET, club=club)
    context: dict[str, Any] = {"club": club, "search": search, "statistics": _STATISTICS}
    if not search.is_valid():
        return render(request, "stats/club.html", context, status=400)
    lines = summed.lines(club, summed.in_every_game(search.scope))
    games = summed.games_of(lines)
    game = summed.choose_game(games, search.scope, club)
    sort = request.GET.get("sort") or DEFAULT_SORT
    lines = sorted_lines([line for line in lines if line.game == game], sort)
    page = page_of_list(lines, cursor=request.GET.get("cursor"), size=_PAGE_SIZE)
    query = search.query_with(game._asdict())
    hands = hands_url(club, game.narrow(search.scope).as_query())
    labels = player_labels(caller, club)
    context |= {
        "game": game,
        "tabs": game_tabs(request, games, game),
        "players": len(lines),
        "headings": [_heading(column, sort) for column in _COLUMNS],
        "rows": [_row(line, labels, hands) for line in page.items],
        "query": query,
        "next_cursor": page.next_cursor,
    }
    return render(request, "stats/club.html", context)


def _heading(column: Any, sort: str) -> Heading:
    key = column.key
    direction = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
    upwards = direction == "descending" or (not direction and key == "player")
    label = column.label.replace("-bet", "-\u2060bet")  # so that no line ends in the hyphen
    return Heading(label, column.explanation, key if upwards else f"-{key}", direction)


def _row(line: StatLine, labels: Mapping[UUID, str], hands: str) -> dict[str, Any]:
    return {
        "player": line.player.labelled(labels),
        "sums": line.sums,
        "cells": cells_of(line.sums, _STATISTICS),
        "hands_url": f"{hands}&player={line.player.id}",
    }
