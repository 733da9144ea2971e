"""Standings, for the club at a season's address and for anyone at its public link."""

from collections import Counter
from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from club.common.addresses import public_url
from club.common.errors import Invalid
from club.leagues.charts import race_chart
from club.leagues.forms.seasons import AsOfForm
from club.leagues.models import Season
from club.leagues.selectors.exports import MEDIA_TYPES, PARTS, export
from club.leagues.selectors.seasons import get_linked_season
from club.leagues.selectors.standings import explanation, race_of, season_as_of, standings_of
from club.leagues.views.rendering import Page, season_page
from poker.league.scoring.tie_breaks import TIE_BREAKS


def standings(request: HttpRequest, **address: Any) -> HttpResponse:
    page, season, day = _open(request, **address)
    shown = season_as_of(season, day)
    rows = standings_of(shown)
    qualified = [row for row in rows if row.qualifies]
    own = getattr(page.member, "player", None)
    link = season.link_token and reverse("leagues:shared", args=[season.link_token])
    return page.render(
        "standings",
        shown=shown,
        rows=rows,
        chart=race_chart(race_of(shown)),
        shared_ranks={rank for rank, count in Counter(r.rank for r in rows).items() if count > 1},
        last_qualifier=qualified[-1].player_id if qualified else None,
        own_id=own and str(own.current_id),
        tie_breaks=[TIE_BREAKS[rule].title for rule in season.tie_breaks],
        link=link and public_url(request, link),
    )


def player_total(request: HttpRequest, player_id: UUID, **address: Any) -> HttpResponse:
    page, season, day = _open(request, **address)
    total = explanation(season, player_id, day)
    counted = [each.score.points for each in total.results if each.counts]
    return page.render(
        "player",
        total=total,
        row=total.standing,
        counted=len(counted),
        for_results=sum(counted),
        for_adjustments=sum(each.points for each in total.adjustments),
    )


def download(request: HttpRequest, **address: Any) -> HttpResponse:
    _, season, day = _open(request, **address)
    kind, part = request.GET.get("as", "csv"), request.GET.get("part", PARTS[0])
    if kind not in MEDIA_TYPES or part not in PARTS:
        raise Invalid(f"Export as {' or '.join(MEDIA_TYPES)}; the parts are {', '.join(PARTS)}.")
    return export(season, kind=kind, part=part, day=day)


def _open(
    request: HttpRequest, token: str = "", **address: Any
) -> tuple[Page, Season, date | None]:
    if token:
        season = get_linked_season(token)
        page, home = Page(request, season.club), reverse("leagues:shared", args=[token])
        page.context |= {"season": season, "member": None, "by_link": True}
    else:
        page, season = season_page(request, **address)
        home = season.get_absolute_url()
    day = None
    if request.GET.get("as_of"):
        form = AsOfForm(request.GET)
        if not form.is_valid():
            raise Invalid("Standings are as of a date such as 2026-03-04.", field="as_of")
        day = form.cleaned_data["as_of"]
    page.context |= {"home": home, "as_of": day, "as_of_query": f"?as_of={day}" if day else ""}
    return page, season, day
