"""The pages of standings, at a season's own address and at its public link."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from club.common.addresses import public_url
from club.common.caller import Caller
from club.common.errors import Invalid
from club.leagues import access
from club.leagues.charts import race_chart
from club.leagues.forms.seasons import AsOfForm
from club.leagues.models import Season
from club.leagues.selectors.exports import MEDIA_TYPES, PARTS, export
from club.leagues.selectors.seasons import get_linked_season
from club.leagues.selectors.standings import explain_total, race_of, season_as_of, standings_of
from club.leagues.views.rendering import render_season
from club.members.selectors.namesakes import player_labels
from poker.league.scoring.tie_breaks import TIE_BREAKS


def standings(request: HttpRequest, **address: Any) -> HttpResponse:
    season, day = _season_at(request, **address), _as_of(request)
    shown = season_as_of(season, day)
    rows = standings_of(shown)
    if len({row.player for row in rows}) < len(rows):
        labels = player_labels(Caller.of(request), season.club)
        rows = [replace(row, player=labels[UUID(row.player_id)]) for row in rows]
    qualified = [row for row in rows if row.qualifies]
    own = getattr(Caller.of(request).membership(season.club), "player", None)
    link = season.link_token and reverse("leagues:shared", args=[season.link_token])
    return render_season(
        request,
        season,
        "standings",
        shown=shown,
        rows=rows,
        chart=race_chart(race_of(shown)),
        shared_ranks={rank for rank, count in Counter(r.rank for r in rows).items() if count > 1},
        last_qualifier=qualified[-1].player_id if qualified else None,
        own_id=own and str(own.current_id),
        tie_breaks=[TIE_BREAKS[rule].title for rule in season.tie_breaks],
        link=link and public_url(request, link),
        **_frame(season, day, address),
    )


def player_total(request: HttpRequest, player_id: UUID, **address: Any) -> HttpResponse:
    season, day = _season_at(request, **address), _as_of(request)
    total = explain_total(season, player_id, day)
    counted = [each.score.points for each in total.results if each.counts]
    return render_season(
        request,
        season,
        "player",
        total=total,
        row=total.standing,
        counted=len(counted),
        for_results=sum(counted),
        for_adjustments=sum(each.points for each in total.adjustments),
        **_frame(season, day, address),
    )


def download(request: HttpRequest, **address: Any) -> HttpResponse:
    season, day = _season_at(request, **address), _as_of(request)
    kind, part = request.GET.get("as", "csv"), request.GET.get("part", PARTS[0])
    if kind not in MEDIA_TYPES or part not in PARTS:
        raise Invalid(f"Export as {' or '.join(MEDIA_TYPES)}; the parts are {', '.join(PARTS)}.")
    return export(season, kind=kind, part=part, day=day)


def _season_at(request: HttpRequest, token: str = "", **address: Any) -> Season:
    """Return the season that a public link's token names, or else a slug and an id."""
    if token:
        return get_linked_season(token)
    return access.season_to_read(Caller.of(request), **address)


def _as_of(request: HttpRequest) -> date | None:
    form = AsOfForm(request.GET)
    if not form.is_valid():
        raise Invalid("Standings are as of a date such as 2026-03-04.", field="as_of")
    day: date | None = form.cleaned_data["as_of"]
    return day


def _frame(season: Season, day: date | None, address: dict[str, Any]) -> dict[str, Any]:
    """Return the context for a page's links. A public link shows everyone the same page."""
    context = {"as_of": day, "as_of_query": f"?as_of={day}" if day else ""}
    if token := address.get("token"):
        home = reverse("leagues:shared", args=[token])
        return context | {"home": home, "member": None, "by_link": True}
    return context | {"home": season.get_absolute_url()}
