"""A scorekeeper's taps while an event runs. Each leads back to the event's page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.errors import Invalid, NotFound
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.roles import Role
from club.leagues.forms.events import CheckInForm, ChipsForm, OrderForm, OutForm, StepForm
from club.leagues.selectors.events import lines_of
from club.leagues.selectors.nights import regulars
from club.leagues.services import events
from club.leagues.views.rendering import event_page
from poker.league.scoring import steps

_ONE_TAP = (steps.CHECK_IN, steps.REBUY, steps.WITHDRAW)


def check_in(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    page, event = event_page(request, slug, event_id, Role.SCOREKEEPER)
    if not event.is_running:
        return redirect(event)
    offered = regulars(page.club, but=[line.person.id for line in lines_of(event)])
    form = CheckInForm(posted(request), event=event, regulars=offered)
    if form.is_valid():
        with form_errors(form):
            kind = steps.BUY_IN if event.is_cash else steps.CHECK_IN
            events.add_step(event=event, type=kind, **form.cleaned_data)
            return redirect(event)
    ticked = request.POST.getlist("players")
    return page.render("check_in", form=form, regulars=offered, ticked=ticked)


def tap_out(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    page, event = event_page(request, slug, event_id, Role.SCOREKEEPER)
    playing = [line for line in lines_of(event) if line.is_in]
    chosen = set(request.GET.getlist("player"))
    leaving = [line for line in playing if line.finish.player in chosen]
    if event.is_cash or not leaving or len(leaving) < len(chosen):
        return redirect(event)
    form = OutForm(posted(request), leaving=leaving)
    if form.is_valid():
        with form_errors(form):
            events.add_step(
                event=event,
                type=steps.OUT,
                players=[line.finish.player for line in leaving],
                by=form.cleaned_data["by"],
                stacks=form.stacks(),
                number=form.cleaned_data["number"],
            )
            return redirect(event)
    others = [line for line in playing if line.finish.player not in chosen]
    return page.render("tap_out", form=form, leaving=leaving, others=others, place=len(playing))


def chips(request: HttpRequest, slug: str, event_id: UUID, player_id: UUID) -> HttpResponse:
    """One player's buy-ins and count in a cash game."""
    page, event = event_page(request, slug, event_id, Role.SCOREKEEPER)
    if not (event.is_running and event.is_cash):
        return redirect(event)
    line = next((line for line in lines_of(event) if line.finish.player == str(player_id)), None)
    if line is None:
        raise NotFound("This player is not in this game.")
    form = ChipsForm(posted(request), chip_set=page.club.chip_set)
    if form.is_valid():
        with form_errors(form):
            events.add_step(
                event=event,
                type=steps.BUY_IN if "buy_in" in request.POST else steps.CASH_OUT,
                players=[line.finish.player],
                amount=form.cleaned_data["amount"],
                chips=form.chips(),
                number=form.cleaned_data["number"],
            )
            return redirect(event)
    return page.render("chips", form=form, line=line)


@require_POST
def step(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """A button's name is the step, and its value the player."""
    _, event = event_page(request, slug, event_id, Role.SCOREKEEPER)
    form = StepForm(request.POST)
    kind = next((kind for kind in (*_ONE_TAP, "undo") if kind in request.POST), None)
    if kind is None or not form.is_valid():
        raise Invalid("This is no step of an event.")
    with refusals_as_messages(request):
        if kind in _ONE_TAP:
            players = request.POST.getlist(kind)
            events.add_step(event=event, type=kind, players=players, **form.cleaned_data)
        else:
            events.undo_step(event=event, **form.cleaned_data)
    return redirect(event)


@require_POST
def finish(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    _, event = event_page(request, slug, event_id, Role.SCOREKEEPER)
    with refusals_as_messages(request):
        events.finish_event(event=event, tie="tie" in request.POST)
        messages.success(request, f"{event} is in the book.")
    return redirect(event)


def order(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Finish a tournament by its finishing order alone."""
    page, event = event_page(request, slug, event_id, Role.SCOREKEEPER)
    if event.is_cash or not event.is_running:
        return redirect(event)
    lines = lines_of(event)
    form = OrderForm(posted(request), lines=lines)
    if form.is_valid():
        with form_errors(form):
            events.finish_event(event=event, **form.cleaned_data)
            messages.success(request, f"{event} is in the book.")
            return redirect(event)
    offered = [line.person for line in lines if line.is_in] or regulars(page.club)
    return page.render("order", form=form, offered=offered, has_players=bool(lines))
