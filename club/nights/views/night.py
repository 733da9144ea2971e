"""A night's one page: who is coming, the running games, and then the results and the hands."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from club.common.addresses import public_url
from club.common.caller import Caller
from club.hands.models import Night
from club.hands.selectors.hand_list import rows_of
from club.hands.selectors.ledgers import check_ledgers
from club.hands.selectors.nights import overviews_of, summaries_of
from club.leagues import access
from club.leagues.models import Event, EventKind, Status
from club.leagues.selectors.clock import now_in_milliseconds
from club.leagues.selectors.from_hands import results_on_offer
from club.leagues.selectors.imported_nights import season_awaiting
from club.leagues.selectors.nights import tournament_tables
from club.leagues.selectors.seasons import likely_season, seasons_of
from club.leagues.views.games import draw_game
from club.members.selectors.changes import latest_change
from club.members.selectors.namesakes import player_labels
from club.nights.public import link_for
from club.nights.selectors import played_nights
from club.nights.text import long_text, short_text
from club.stats.charts import stacks_chart
from club.stats.recap.summary import GameRecap, recap_of
from club.stats.recap.text import stories
from club.stats.views.links import hands_url

_BIGGEST_POTS = 5
_ORDER = [Status.RUNNING, Status.PLANNED, Status.FINISHED, Status.CANCELLED, Status.REMOVED]


@require_safe
def night_page(request: HttpRequest, night_id: UUID) -> HttpResponse:
    """Show the query's `game` first. Of several that are running, only the first is drawn whole."""
    caller = Caller.of(request)
    night = access.night_to_read(caller, night_id)
    club, seen = night.club, latest_change(night.club_id)
    events = _events_of(night, request.GET.get("game", ""))
    elsewhere = [event for event in events[1:] if event.is_running]
    labels = player_labels(caller, club) if events else {}
    with timezone.override(club.zone):
        games = [draw_game(request, event, labels) for event in events if event not in elsewhere]
    around, tonight = played_nights(club).order_by("date"), club.night_of(timezone.now())
    context = {
        "club": club,
        "member": caller.membership(club),
        "night": night,
        "games": games,
        "elsewhere": elsewhere,
        "is_live": any(event.is_open for event in events),
        "is_ahead": night.date > tonight,
        "seen": seen,
        "now": now_in_milliseconds(),
        "tables": tournament_tables(night),
        "overview": overviews_of([night])[0],
        "earlier": around.filter(date__lt=night.date).last(),
        "later": around.filter(date__gt=night.date).first(),
    }
    # The evening's story waits until its games are over, unless one was just left running.
    if not (night.date >= tonight and events and events[0].is_running):
        context |= _offers(caller, night) | _recap(request, night, events) | _hands(caller, night)
        context["has_tournament"] = any(not event.is_cash for event in events)
    return render(request, "nights/night.html", context)


@require_safe
def old_recap(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    """Lead from release 0.1.0's page of a recap to the night's own."""
    return redirect(access.night_to_read(Caller.of(request), night_id, slug))


def _events_of(night: Night, first: str) -> list[Event]:
    """Return the events to show, in order. A removed one shows only when it is asked for."""
    events = night.events.select_related("club", "season").order_by("created_at")
    shown = [event for event in events if event.status != Status.REMOVED or str(event.pk) == first]
    return sorted(shown, key=lambda e: (str(e.pk) != first, _ORDER.index(Status(e.status))))


def _offers(caller: Caller, night: Night) -> dict[str, Any]:
    if not (access.may_keep_score(caller, night.club) and (offers := results_on_offer(night))):
        return {}
    likely = {
        kind: likely_season(night.club, night.date, cash=kind == EventKind.CASH)
        for kind in EventKind
    }
    return {
        "offers": [
            (offer, likely[EventKind(offer.kind)], season_awaiting(night, offer))
            for offer in offers
        ],
        "seasons": [
            each
            for each in seasons_of(night.club).filter(closed_at=None)
            if each.covers(night.date)
        ],
    }


def _is_listed(game: GameRecap, events: list[Event]) -> bool:
    """Tell whether an event on the page has just these nets. In a closed season it may lag."""
    nets = sorted(line.sums.of["net"] for line in game.results)
    return any(
        sorted(event.results.values_list("net", flat=True)) == nets
        for event in events
        if event.from_hands and event.currency.casefold() == game.game.currency.casefold()
    )


def _recap(request: HttpRequest, night: Night, events: list[Event]) -> dict[str, Any]:
    club, recap = night.club, recap_of(night)
    link, absolute = link_for(Caller.of(request), night), partial(public_url, request)
    return {
        "recap": recap,
        "stories": list(stories(recap)),
        "played": [
            (
                each,
                not (each.game.is_tournament or _is_listed(each, events)),
                stacks_chart(each.stacks, club.zone),
                hands_url(club, {"night": str(night.date), **each.game._asdict()}),
            )
            for each in recap.games
        ],
        "message": long_text(recap, link, absolute),
        "link": link,
        "short_text": link and short_text(link, absolute),
    }


def _hands(caller: Caller, night: Night) -> dict[str, Any]:
    biggest = list(night.hands.filter(counted=True).order_by("-pot", "pk")[:_BIGGEST_POTS])
    return {
        "checks": check_ledgers(night.ledgers.all()),
        "summaries": summaries_of(night),
        "rows": rows_of(biggest, caller),
    }
