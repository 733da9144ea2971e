"""The pages for corrections and adjustments, each of which is previewed and can be taken back."""

from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.forms import posted, refusals_as_messages
from club.common.paging import page_of_rows
from club.leagues import access
from club.leagues.forms.corrections import PARTS, forms_for
from club.leagues.forms.names import TypedNames
from club.leagues.forms.seasons import AdjustmentForm
from club.leagues.models import Status
from club.leagues.selectors.events import result_lines
from club.leagues.selectors.nights import regulars
from club.leagues.selectors.seasons import adjustments_for, corrections_in
from club.leagues.services.corrections import correct_event
from club.leagues.services.previews import Effect, if_confirmed
from club.leagues.services.seasons import adjust_points, withdraw_adjustment
from club.leagues.services.undoing import undo_correction
from club.leagues.views.rendering import (
    PAGE_SIZE,
    moved_on,
    preview_or_confirm,
    render_event,
    render_league,
    render_season,
)
from club.members.selectors.namesakes import player_labels
from club.members.selectors.people import get_club


def correct(request: HttpRequest, slug: str, event_id: UUID, part: str = "") -> HttpResponse:
    """Show one tab of an event's correction page, then its preview, then make the correction."""
    caller = Caller.of(request)
    event = access.event_to_correct(caller, event_id, slug)
    parts = forms_for(event)
    part = part or next(iter(parts))
    if part not in PARTS:
        raise NotFound("An event cannot be corrected in that way.")
    if event.status == Status.REMOVED or part not in parts:
        return moved_on(request, event)
    labels = player_labels(caller, event.club)
    lines = result_lines(event, labels)
    typed = TypedNames(event.club, labels, lines)
    form = parts[part](posted(request), event, lines, typed)
    tabs = {name: each.title for name, each in parts.items()}
    return preview_or_confirm(
        request,
        event.club,
        form,
        if_confirmed(lambda: correct_event(caller=caller, event=event, **form.changes())),
        title="Correct the result",
        then=event.get_absolute_url(),
        new_players=typed.new,
    ) or render_event(request, event, "correct", form=form, part=part, tabs=tabs)


def log(request: HttpRequest, slug: str, season_id: UUID | None = None) -> HttpResponse:
    """List the corrections of one season, or of the whole club."""
    caller = Caller.of(request)
    season = access.season_to_read(caller, season_id, slug) if season_id else None
    club = season.club if season else get_club(caller, slug)
    access.require_log_reader(caller, club)
    scope = {"season": season} if season else {}
    rows, cursor = corrections_in(caller, club, **scope), request.GET.get("cursor")
    shown = page_of_rows(rows, ordering=["-made_at", "pk"], cursor=cursor, size=PAGE_SIZE)
    return render_league(request, club, "log", corrections=shown, **scope)


@require_POST
def undo(request: HttpRequest, slug: str, correction_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    correction = access.correction_to_undo(caller, correction_id, slug)
    form, then = Form(request.POST), reverse("leagues:log", args=[slug])
    return preview_or_confirm(
        request,
        correction.club,
        form,
        # The preview lists whatever steps would be lost.
        lambda confirmed: undo_correction(
            caller=caller, correction=correction, confirmed=confirmed, discard_steps=True
        ),
        title=f"Undo “{correction.reason}”",
        then=then,
    ) or render_league(request, correction.club, "not_undone", form=form, then=then)


def adjustments(request: HttpRequest, slug: str, season_id: UUID) -> HttpResponse:
    """List a season's adjustments, and take a new one from a manager."""
    caller = Caller.of(request)
    if request.method == "POST":
        season = access.season_to_manage(caller, season_id, slug)
    else:
        season = access.season_to_read(caller, season_id, slug)
        access.require_log_reader(caller, season.club)
    form = AdjustmentForm(
        posted(request), regulars(season.club, player_labels(caller, season.club))
    )

    def adjust() -> Effect:
        adjustment, moves = adjust_points(caller=caller, season=season, **form.cleaned_data)
        return Effect(None, [adjustment.reason], moves)

    made = adjustments_for(caller).filter(season=season).order_by("-made_at")
    return preview_or_confirm(
        request, season.club, form, if_confirmed(adjust), title="Adjust points", then=request.path
    ) or render_season(request, season, "adjustments", form=form, adjustments=made)


@require_POST
def withdraw(request: HttpRequest, slug: str, adjustment_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    adjustment = access.adjustment_to_withdraw(caller, adjustment_id, slug)
    with refusals_as_messages(request):
        withdraw_adjustment(caller=caller, adjustment=adjustment)
        messages.success(request, "The adjustment is withdrawn.")
    return redirect("leagues:adjustments", slug, adjustment.season_id)
