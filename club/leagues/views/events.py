"""The pages that show a night and its events, and that start an event."""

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
from club.common.text import alphabetical
from club.leagues import access
from club.leagues.forms.events import EventForm
from club.leagues.models import Event, EventKind
from club.leagues.selectors.events import knockouts_in, result_lines, usual_stakes, with_winners
from club.leagues.selectors.from_hands import results_on_offer
from club.leagues.selectors.nights import describe_steps, tournament_tables
from club.leagues.selectors.seasons import corrections_in, likely_season, season_of_club, seasons_of
from club.leagues.services import sync
from club.leagues.services.events import create_event
from club.leagues.services.results_from_hands import create_event_from_offer
from club.leagues.views.rendering import render_event, render_league
from club.members.selectors.namesakes import player_labels


def night_page(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    night = access.night_to_read(Caller.of(request), night_id, slug)
    seasons = [season for season in seasons_of(night.club) if not season.is_closed]
    likely = {
        kind: likely_season(night.club, night.date, cash=kind == EventKind.CASH)
        for kind in EventKind
    }
    return render_league(
        request,
        night.club,
        "night",
        night=night,
        events=with_winners(night.events.standing()),
        offers=[(offer, likely[EventKind(offer.kind)]) for offer in results_on_offer(night)],
        seasons=[season for season in seasons if season.covers(night.date)],
        tables=tournament_tables(night),
    )


@require_POST
def result_from_offer(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    night = access.night_to_score(caller, night_id, slug)
    with refusals_as_messages(request):
        season = season_of_club(night.club, _posted_id(request, "season", required=False))
        key = request.POST.get("key", "")
        return redirect(create_event_from_offer(caller=caller, night=night, key=key, season=season))
    return redirect("leagues:night", slug, night_id)


@require_POST
def attach_table(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    night = access.night_to_score(caller, night_id, slug)
    with refusals_as_messages(request):
        sync.attach_table(caller=caller, night=night, table_id=_posted_id(request, "table"))
        messages.success(request, "The table is attached.")
    return redirect("leagues:night", slug, night_id)


def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    """Start an event, suggesting the query's season or the likely one, and the last stakes."""
    caller = Caller.of(request)
    club = access.club_to_score(caller, slug)
    draft = Event(
        club=club,
        kind=EventKind.CASH if request.GET.get("kind") == "cash" else EventKind.TOURNAMENT,
    )
    try:
        day = DateField().clean(request.GET.get("date"))
    except ValidationError:
        day = club.night_of(timezone.now())
    initial = {
        "date": day,
        "season": request.GET.get("season") or likely_season(club, day, cash=draft.is_cash),
    }
    form = EventForm(posted(request), event=draft, initial=usual_stakes(club, draft.kind) | initial)
    if form.is_valid():
        with form_errors(form):
            details = dict(form.cleaned_data)
            made = create_event(
                caller=caller, club=club, kind=draft.kind, day=details.pop("date"), **details
            )
            step = "leagues:order" if "order" in request.POST else "leagues:check_in"
            return redirect(step, slug, made.pk)
    return render_league(request, club, "new_event", form=form, draft=draft)


def event_page(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Show a running event as it stands, or any other with its results and corrections."""
    caller = Caller.of(request)
    event = access.event_to_read(caller, event_id, slug)
    labels = player_labels(caller, event.club)
    lines, knockouts = result_lines(event, labels), knockouts_in([event], labels)
    context: dict[str, Any] = {"lines": lines, "knockouts": knockouts}
    if event.is_cash:
        bought = sum(line.placing.buy_in for line in lines)
        context |= {"bought": bought, "cashed": bought + event.gap}
    if not event.is_running:
        corrections = corrections_in(caller, event.club, event=event)
        context["corrections"] = corrections.order_by("-made_at")
        context["has_points"] = any(line.points not in (None, line.placing.net) for line in lines)
        return render_event(request, event, "event", **context)
    context |= {
        "playing": [line for line in lines if line.is_in],
        "story": describe_steps(event, labels),
    }
    if event.is_cash:
        context["lines"] = sorted(lines, key=lambda line: alphabetical(line.person.name))
        return render_event(request, event, "cash", **context)
    last_out = {knockout.player.id: knockout for knockout in knockouts}
    context["out"] = [(line, last_out[line.person.id]) for line in lines if not line.is_in]
    context["tables"] = tournament_tables(event.night)
    return render_event(request, event, "tournament", **context)


def _posted_id(request: HttpRequest, name: str, *, required: bool = True) -> UUID:
    try:
        found: UUID = UUIDField(required=required).clean(request.POST.get(name))
    except ValidationError:
        raise Invalid(f"Choose a {name}.", field=name) from None
    return found
