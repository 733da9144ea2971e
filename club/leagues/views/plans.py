"""The pages on which a night is planned, moved or cancelled, and a member answers."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.forms import form_errors, posted, refusals_as_messages
from club.leagues import access
from club.leagues.forms.plans import PlanForm, plan_as_initial
from club.leagues.models import Event
from club.leagues.services import planning
from club.leagues.services.answers import answer
from club.leagues.services.links import share_plans
from club.leagues.views.events import suggestions
from club.leagues.views.rendering import moved_on, render_event, render_league


def new_plan(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_score(caller, slug)
    suggested = suggestions(request, club)
    draft = suggested["event"]
    usual = _as_last_time(draft)
    if "date" in request.GET:
        del usual["date"]
    suggested["initial"] |= usual
    form = PlanForm(posted(request), **suggested)
    if form.is_valid():
        with form_errors(form):
            first, *_ = planning.plan_events(
                caller=caller, club=club, kind=draft.kind, **form.plan()
            )
            return redirect(first)
    return render_league(request, club, "plan", form=form, draft=draft)


def _as_last_time(draft: Event) -> dict[str, Any]:
    """Suggest the latest plan's time, place and limit again, on its next free weekday."""
    club = draft.club
    last = club.events.filter(kind=draft.kind).exclude(starts_at=None).order_by("starts_at").last()
    # In the small hours the club's night is still yesterday's, whose evening has passed.
    today = timezone.localdate(timezone=club.zone)
    if last is None:
        return {"date": today, "time": "19:30"}
    plan = plan_as_initial(last)
    weeks = max(1, -((plan["date"] - today).days // 7))
    kept = {field: plan[field] for field in ("time", "place", "max_players")}
    return kept | {"date": plan["date"] + timedelta(weeks=weeks)}


def change_plan(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if not event.is_planned:
        return moved_on(request, event)
    form = PlanForm(posted(request), event=event, initial=plan_as_initial(event))
    if form.is_valid():
        with form_errors(form):
            planning.change_plan(caller=caller, event=event, **form.plan())
            messages.success(request, "The plan is changed. The answers stay as they were.")
            return redirect(event)
    return render_event(request, event, "plan", form=form, draft=event)


@require_POST
def cancel(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Cancel a planned event, alone or with its later weeks, or put it back on."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    cancelled, later_weeks = "restore" not in request.POST, "later_weeks" in request.POST
    with refusals_as_messages(request):
        planning.change_plan(
            caller=caller, event=event, cancelled=cancelled, later_weeks=later_weeks
        )
    return redirect("leagues:event", slug, event_id)


@require_POST
def own_answer(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_read(caller, event_id, slug)
    with refusals_as_messages(request):
        answer(caller=caller, event=event, is_coming=request.POST.get("coming") == "yes")
    return redirect(event)


@require_POST
def share(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Make the club's link for answers, and lead back to the event whose page asked for it."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    share_plans(caller=caller, club=event.club)
    return redirect(event)
