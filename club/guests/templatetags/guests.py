"""Draws a game's open link, and the guests who wait at it, on the game's own page."""

from typing import Any

from django import template

from club.common.addresses import public_url, qr_picture
from club.common.caller import Caller
from club.guests.selectors import Game, open_link_path, requests_for
from club.tables.access import may_run_tables

register = template.Library()


@register.inclusion_tag("guests/_open_link.html", takes_context=True)
def open_link(context: template.Context, game: Game, make_url: str) -> dict[str, Any]:
    """Show members the link or, if there is none, a host a button that posts to `make_url`."""
    request = context["request"]
    path = open_link_path(Caller.of(request), game)
    url = path and public_url(request, path)
    return {
        "url": url,
        "picture": url and qr_picture(url),
        "make_url": may_run_tables(Caller.of(request), game.club_id) and make_url,
        "game": game,
    }


@register.inclusion_tag("guests/_requests.html", takes_context=True)
def seat_requests(context: template.Context, game: Game) -> dict[str, Any]:
    caller = Caller.of(context["request"])
    return {"waiting": requests_for(caller, game) if may_run_tables(caller, game.club_id) else []}
