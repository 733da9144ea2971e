"""Corrections and adjustments: each is previewed, logged, and can be taken back."""

from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.forms import posted, refusals_as_messages
from club.common.paging import page_of_rows
from club.common.roles import Role
from club.leagues.forms.corrections import forms_for
from club.leagues.forms.seasons import AdjustmentForm
from club.leagues.models import Status
from club.leagues.selectors import seasons as found
from club.leagues.selectors.events import lines_of
from club.leagues.selectors.nights import regulars
from club.leagues.services.corrections import Outcome, correct_event, undo_correction
from club.leagues.services.seasons import adjust, withdraw_adjustment
from club.leagues.views.rendering import PAGE_SIZE, Page, check_club, event_page, season_page
from club.members.selectors.people import get_club


def correct(request: HttpRequest, slug: str, event_id: UUID, part: str = "") -> HttpResponse:
    page, event = event_page(request, slug, event_id, Role.MANAGER)
    if event.status == Status.REMOVED:
        return redirect(event)
    parts = forms_for(event)
    part = part or next(iter(parts))
    if part not in parts:
        raise NotFound("This event cannot be corrected in that way.")
    form = parts[part](posted(request), event, lines_of(event))
    return page.confirm(
        form,
        lambda: correct_event(event=event, by=page.acting_as(Role.MANAGER), **form.changes()),
        title="Correct the result",
        then=event.get_absolute_url(),
    ) or page.render(
        "correct", form=form, part=part, tabs={name: each.title for name, each in parts.items()}
    )


def log(request: HttpRequest, slug: str, season_id: UUID | None = None) -> HttpResponse:
    if season_id:
        page, season = season_page(request, slug, season_id, Role.MEMBER)
        rows = found.corrections_in(Caller.of(request), page.club, season=season)
    else:
        page = Page(request, get_club(Caller.of(request), slug), Role.MEMBER)
        rows = found.corrections_in(Caller.of(request), page.club)
    cursor = request.GET.get("cursor")
    shown = page_of_rows(rows, ordering=["-made_at", "pk"], cursor=cursor, size=PAGE_SIZE)
    return page.render("log", corrections=shown)


@require_POST
def undo(request: HttpRequest, slug: str, correction_id: UUID) -> HttpResponse:
    correction = found.get_correction(Caller.of(request), correction_id)
    page = Page(request, check_club(correction.club, slug), Role.MANAGER)
    form, then = Form(request.POST), reverse("leagues:log", args=[slug])
    return page.confirm(
        form,
        lambda: undo_correction(correction=correction, by=page.acting_as(Role.MANAGER)),
        title=f"Undo “{correction.reason}”",
        then=then,
    ) or page.render("not_undone", form=form, then=then)


def adjustments(request: HttpRequest, slug: str, season_id: UUID) -> HttpResponse:
    role = Role.MANAGER if request.method == "POST" else Role.MEMBER
    page, season = season_page(request, slug, season_id, role)
    form = AdjustmentForm(posted(request), regulars(page.club))

    def change() -> Outcome:
        made, moves = adjust(season=season, by=page.acting_as(Role.MANAGER), **form.cleaned_data)
        return Outcome(None, [made.reason], moves)

    made = found.adjustments(Caller.of(request)).filter(season=season).order_by("-made_at")
    return page.confirm(form, change, title="Adjust points", then=request.path) or page.render(
        "adjustments", form=form, adjustments=made
    )


@require_POST
def withdraw(request: HttpRequest, slug: str, adjustment_id: UUID) -> HttpResponse:
    adjustment = found.get_adjustment(Caller.of(request), adjustment_id)
    page = Page(request, check_club(adjustment.season.club, slug), Role.MANAGER)
    with refusals_as_messages(request):
        withdraw_adjustment(adjustment=adjustment, by=page.acting_as(Role.MANAGER))
    return redirect("leagues:adjustments", slug, adjustment.season_id)
