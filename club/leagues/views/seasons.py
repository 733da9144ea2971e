"""The league's front page, and what a manager does to a season."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.paging import page_of_rows
from club.common.roles import Role
from club.leagues.forms.seasons import ScoringForm, SeasonForm
from club.leagues.models import Season, Status
from club.leagues.selectors.events import with_winners
from club.leagues.selectors.nights import league_nights
from club.leagues.selectors.seasons import seasons_of
from club.leagues.selectors.standings import leaders
from club.leagues.services import seasons
from club.leagues.views.rendering import PAGE_SIZE, Page, season_page
from club.members.selectors.people import get_club
from poker.league.scoring.scheme import Scheme

_NIGHTS_SHOWN = 8


def league(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_club(Caller.of(request), slug)
    found = sorted(seasons_of(club), key=lambda season: season.is_closed)
    tops, cursor = leaders(found), request.GET.get("cursor")
    size = PAGE_SIZE if cursor else _NIGHTS_SHOWN
    return Page(request, club).render(
        "seasons",
        seasons=[(season, tops[season.pk]) for season in found],
        running=with_winners(club.events.filter(status=Status.RUNNING)),
        nights=page_of_rows(league_nights(club), ordering=["-date"], cursor=cursor, size=size),
    )


def season_nights(request: HttpRequest, slug: str, season_id: UUID) -> HttpResponse:
    page, season = season_page(request, slug, season_id)
    events = page_of_rows(
        with_winners(season.events.standing()),
        ordering=["-night__date", "pk"],
        cursor=request.GET.get("cursor"),
        size=PAGE_SIZE,
    )
    return page.render("season_nights", events=events)


def new_season(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, get_club(Caller.of(request), slug), Role.MANAGER)
    draft = seasons.draft_season(club=page.club, tie_breaks=["wins", "best_finishes"])
    form = SeasonForm(posted(request), draft)
    if form.is_valid():
        with form_errors(form):
            return redirect(seasons.create_season(club=page.club, **form.settings()))
    return page.render("season_form", form=form, **_first_preview(page, draft))


def season_settings(request: HttpRequest, slug: str, season_id: UUID) -> HttpResponse:
    page, season = season_page(request, slug, season_id, Role.MANAGER)
    form = SeasonForm(posted(request), season)
    return page.confirm(
        form,
        lambda: seasons.update_season(
            season=season,
            by=page.acting_as(Role.MANAGER),
            reason=form.cleaned_data["reason"],
            **form.settings(),
        ),
        title=f"Change {season}",
        then=season.get_absolute_url(),
    ) or page.render("season_form", form=form, **_first_preview(page, season))


@require_POST
def points_preview(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, get_club(Caller.of(request), slug), Role.MANAGER)
    return page.render("_points_table", **_typed_preview(page))


def _first_preview(page: Page, season: Season) -> dict[str, Any]:
    return _typed_preview(page) if page.request.POST else _preview(season.scheme, season.is_cash)


def _typed_preview(page: Page) -> dict[str, Any]:
    form = ScoringForm(page.request.POST)
    if form.is_valid():
        with form_errors(form):
            draft = seasons.draft_season(club=page.club, **form.settings())
            return _preview(draft.scheme, draft.is_cash, buy_in=form.cleaned_data["buy_in"] or 0)
    return {"faults": [fault for faults in form.errors.values() for fault in faults]}


def _preview(scheme: Scheme, is_cash: bool, **field: Any) -> dict[str, Any]:
    if is_cash:
        return {}
    table = seasons.points_by_place(scheme=scheme, **field)
    places = [*range(1, 11), *(size for size in table if size > 10)]
    rows = [
        (place, [points[place - 1] if place <= size else None for size, points in table.items()])
        for place in places
    ]
    return {"field_sizes": list(table), "places": rows}


@require_POST
def act_on_season(request: HttpRequest, slug: str, season_id: UUID, action: str) -> HttpResponse:
    _, season = season_page(request, slug, season_id, Role.MANAGER)
    with refusals_as_messages(request):
        match action:
            case "close":
                seasons.close_season(season=season)
                messages.success(request, f"{season} is closed. These standings are final.")
            case "reopen":
                seasons.reopen_season(season=season)
                messages.success(request, f"{season} is open again.")
            case "share" | "unshare":
                seasons.share_season(season=season, shared=action == "share")
                return redirect(f"{season.get_absolute_url()}#share")
            case "delete":
                seasons.delete_season(season=season)
                return redirect("leagues:seasons", slug)
            case _:
                raise NotFound("A season can be closed, reopened, shared or deleted.")
    return redirect(season)
