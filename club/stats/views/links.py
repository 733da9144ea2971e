"""The addresses that the statistics' pages share."""

from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from club.members.models import Club
from club.stats.selectors.summed import GameType


def hands_url(club: Club, filters: Mapping[str, str]) -> str:
    """Return the address of a search. It always has a query, so more filters can follow."""
    return f"{reverse('hands:list', args=[club.slug])}?{urlencode(filters)}"


def game_tabs(
    request: HttpRequest, games: Iterable[GameType], shown: GameType
) -> list[tuple[str, str, bool]]:
    """Return each game's title and address, and whether it is the one shown."""
    kept = {key: value for key, value in request.GET.dict().items() if value and key != "cursor"}
    return [(game.title, f"?{urlencode(kept | game._asdict())}", game == shown) for game in games]
