"""Renders the league's pages, and the preview that comes before a manager's change."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from club.common.caller import Caller
from club.common.forms import form_errors
from club.leagues.models import Event, Season
from club.leagues.services.checks import OUT_OF_DATE
from club.leagues.services.previews import Effect
from club.members.models import Club

PAGE_SIZE = 30


def render_league(request: HttpRequest, club: Club, template: str, **context: Any) -> HttpResponse:
    """Render `leagues/<template>.html` with the club and the caller's membership of it."""
    common = {"club": club, "member": Caller.of(request).membership(club)}
    return render(request, f"leagues/{template}.html", common | context)


def render_season(
    request: HttpRequest, season: Season, template: str, **context: Any
) -> HttpResponse:
    return render_league(request, season.club, template, season=season, **context)


def render_event(request: HttpRequest, event: Event, template: str, **context: Any) -> HttpResponse:
    return render_league(request, event.club, template, event=event, **context)


def preview_or_confirm(
    request: HttpRequest,
    club: Club,
    form: BaseForm,
    change: Callable[[str], Effect],
    *,
    title: str,
    then: str,
    new_players: Sequence[str] = (),
) -> HttpResponse | None:
    """Show the preview of a form's change or, once that is confirmed, redirect to `then`.

    `change` takes the fingerprint that was confirmed, and is kept only if its effect has that one.
    Return None if the form must be shown instead: it is new, refused, or Back was pressed.
    """
    sent = request.POST
    if "back" in sent or not form.is_valid():
        return None
    confirmed = sent.get("effect", "")
    with form_errors(form):
        effect = change(confirmed)
    if form.errors:
        return None
    if effect.fingerprint == confirmed:
        done = "Done. The standings are up to date." if effect.summary else "Nothing was changed."
        messages.success(request, done)
        return redirect(then)
    return render_league(
        request,
        club,
        "confirm",
        title=title,
        then=then,
        again=[(name, sent[name]) for name in form.fields if name in sent],
        summary=effect.summary,
        moves=effect.moves,
        dropped=effect.dropped,
        new_players=new_players,
        effect=effect.fingerprint,
        is_stale="effect" in sent,
    )


def moved_on(request: HttpRequest, event: Event) -> HttpResponse:
    """Lead back to an event that this page no longer suits, and say so if a form was sent."""
    if request.method == "POST":
        messages.error(request, OUT_OF_DATE)
    return redirect(event)
