"""The pages that start an event, and that make one of a night's hands or tables."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import DateField, UUIDField, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import Invalid
from club.common.forms import form_errors, posted, refusals_as_messages
from club.leagues import access
from club.leagues.forms.events import EventForm
from club.leagues.models import Event, EventKind, Play
from club.leagues.selectors.events import last_set_up, usual_stakes
from club.leagues.selectors.seasons import likely_season, season_of_club
from club.leagues.services import tables
from club.leagues.services.events import create_event
from club.leagues.services.results_from_hands import create_event_from_offer
from club.leagues.views.rendering import render_league
from club.members.models import Club
from club.tables.services.open_links import make_open_link


def night_page(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    """Lead from release 0.1.0's page of a night's results to the night's own."""
    return redirect(access.night_to_read(Caller.of(request), night_id, slug))


@require_POST
def result_from_offer(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    night = access.night_to_score(caller, night_id, slug)
    with refusals_as_messages(request):
        season = season_of_club(night.club, _posted_id(request, "season", required=False))
        key = request.POST.get("key", "")
        return redirect(create_event_from_offer(caller=caller, night=night, key=key, season=season))
    return redirect(night)


@require_POST
def attach_table(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    night = access.night_to_score(caller, night_id, slug)
    with refusals_as_messages(request):
        tables.attach_table(caller=caller, night=night, table_id=_posted_id(request, "table"))
        messages.success(request, "The table is attached.")
    return redirect(night)


def suggestions(request: HttpRequest, club: Club) -> dict[str, Any]:
    """Return what a new event's form starts with: the likely season, and last time's stakes."""
    is_cash = request.GET.get("kind") == EventKind.CASH
    draft = Event(club=club, kind=EventKind.CASH if is_cash else EventKind.TOURNAMENT)
    draft.play = Play.DEALT if request.GET.get("kind") == Play.DEALT else Play.LIVE
    try:
        day = DateField().clean(request.GET.get("date"))
    except ValidationError:
        day = club.night_of(timezone.now())
    season = request.GET.get("season") or likely_season(club, day, cash=is_cash)
    initial = usual_stakes(club, draft.kind) | {"date": day, "season": season}
    last = None if is_cash else last_set_up(club, play=draft.play)
    if last:  # its bounty is part of its buy-in
        initial["buy_in"] = last.buy_in
    return {"event": draft, "initial": initial, "last": last}


def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_score(caller, slug)
    suggested = suggestions(request, club)
    draft, form = suggested["event"], EventForm(posted(request), **suggested)
    if form.is_valid():
        with form_errors(form):
            details = dict(form.cleaned_data)
            made = create_event(
                caller=caller, club=club, kind=draft.kind, day=details.pop("date"), **details
            )
            if made.is_dealt:
                make_open_link(caller=caller, club_id=club.pk, subject=made.pk)
                return redirect(made)
            step = "leagues:order" if "order" in request.POST else "leagues:check_in"
            return redirect(step, slug, made.pk)
    return render_league(request, club, "new_event", form=form, draft=draft)


def event_page(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Lead to the event on its night's page, wherever it has been moved."""
    return redirect(access.event_to_read(Caller.of(request), event_id, slug))


def _posted_id(request: HttpRequest, name: str, *, required: bool = True) -> UUID:
    try:
        found: UUID = UUIDField(required=required).clean(request.POST.get(name))
    except ValidationError:
        raise Invalid(f"Choose a {name}.", field=name) from None
    return found
