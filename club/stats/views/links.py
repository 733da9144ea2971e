"""The addresses that the statistics' pages share."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from club.members.models import Club
from club.stats.selectors.choosing import Choice
from poker.engine.variants import TEXAS_HOLDEM, VARIANTS


class Tab(NamedTuple):
    title: str
    url: str
    is_shown: bool


def hands_url(club: Club, filters: Mapping[str, str]) -> str:
    """Return the address of a search. It always has a query, so more filters can follow."""
    return f"{reverse('hands:list', args=[club.slug])}?{urlencode(filters)}"


def switches(request: HttpRequest, choice: Choice) -> dict[str, list[Tab]]:
    """Return the tabs of the games and those of the variants, each only if they lead elsewhere."""
    dropped = ("cursor", "variant")  # another game may not have this variant
    kept = {key: value for key, value in request.GET.dict().items() if value and key not in dropped}
    in_game = kept | choice.game._asdict()
    games = [
        Tab(game.title, f"?{urlencode(kept | game._asdict())}", game == choice.game)
        for game in choice.games
    ]
    shown = choice.variant or TEXAS_HOLDEM.name
    variants = [
        Tab(each.title, f"?{urlencode(in_game | {'variant': name})}", name == shown)
        for name, each in VARIANTS.items()
        if name in choice.variants
    ]
    rows = {"Games": games, "Variants": variants}
    return {label: tabs for label, tabs in rows.items() if not all(tab.is_shown for tab in tabs)}
