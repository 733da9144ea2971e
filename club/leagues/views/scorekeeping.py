"""The pages on which a scorekeeper runs an event. Each leads back to the event's page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import Invalid, NotFound
from club.common.forms import form_errors, posted, refusals_as_messages
from club.leagues import access
from club.leagues.forms.events import CheckInForm, ChipCountForm, OrderForm, OutForm, StepForm
from club.leagues.selectors.events import result_lines
from club.leagues.selectors.nights import regulars
from club.leagues.services import events
from club.leagues.views.rendering import render_event
from poker.league.scoring import steps

_ONE_TAP = (steps.CHECK_IN, steps.REBUY, steps.WITHDRAW)


def check_in(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if not event.is_running:
        return redirect(event)
    offered = regulars(event.club, but=[line.person.id for line in result_lines(event)])
    form = CheckInForm(posted(request), event=event, regulars=offered)
    if form.is_valid():
        with form_errors(form):
            kind = steps.BUY_IN if event.is_cash else steps.CHECK_IN
            events.add_step(caller=caller, event=event, type=kind, **form.cleaned_data)
            return redirect(event)
    ticked = request.POST.getlist("players")
    return render_event(request, event, "check_in", form=form, regulars=offered, ticked=ticked)


def tap_out(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Ask who knocked out the players named in the query, and record their elimination."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    playing = [line for line in result_lines(event) if line.is_in]
    chosen = set(request.GET.getlist("player"))
    leaving = [line for line in playing if line.placing.player in chosen]
    if event.is_cash or not leaving or len(leaving) < len(chosen):
        return redirect(event)
    form = OutForm(posted(request), leaving=leaving)
    if form.is_valid():
        with form_errors(form):
            events.add_step(
                caller=caller,
                event=event,
                type=steps.OUT,
                players=[line.placing.player for line in leaving],
                by=form.cleaned_data["by"],
                stacks=form.stacks(),
                number=form.cleaned_data["number"],
            )
            return redirect(event)
    others = [line for line in playing if line.placing.player not in chosen]
    return render_event(
        request, event, "tap_out", form=form, leaving=leaving, others=others, place=len(playing)
    )


def chips(request: HttpRequest, slug: str, event_id: UUID, player_id: UUID) -> HttpResponse:
    """Record one player's buy-in or final count in a cash game."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if not (event.is_running and event.is_cash):
        return redirect(event)
    line = next(
        (line for line in result_lines(event) if line.placing.player == str(player_id)), None
    )
    if line is None:
        raise NotFound("This player is not in this game.")
    form = ChipCountForm(posted(request), chip_set=event.club.chip_set)
    if form.is_valid():
        with form_errors(form):
            events.add_step(
                caller=caller,
                event=event,
                type=steps.BUY_IN if "buy_in" in request.POST else steps.CASH_OUT,
                players=[line.placing.player],
                amount=form.cleaned_data["amount"],
                chips=form.chips(),
                number=form.cleaned_data["number"],
            )
            return redirect(event)
    return render_event(request, event, "chips", form=form, line=line)


@require_POST
def step(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Record or undo a step in one tap. The button's name is the step, and its value the player."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    form = StepForm(request.POST)
    kind = next((kind for kind in (*_ONE_TAP, "undo") if kind in request.POST), None)
    if kind is None or not form.is_valid():
        raise Invalid("This is no step of an event.")
    with refusals_as_messages(request):
        if kind in _ONE_TAP:
            players = request.POST.getlist(kind)
            events.add_step(
                caller=caller, event=event, type=kind, players=players, **form.cleaned_data
            )
        else:
            events.undo_step(caller=caller, event=event, **form.cleaned_data)
    return redirect(event)


@require_POST
def finish(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    with refusals_as_messages(request):
        events.finish_event(caller=caller, event=event, tie="tie" in request.POST)
        messages.success(request, f"{event} is in the book.")
    return redirect(event)


def order(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Finish a tournament by its finishing order alone."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if event.is_cash or not event.is_running:
        return redirect(event)
    lines = result_lines(event)
    form = OrderForm(posted(request), lines=lines)
    if form.is_valid():
        with form_errors(form):
            events.finish_event(caller=caller, event=event, **form.cleaned_data)
            messages.success(request, f"{event} is in the book.")
            return redirect(event)
    offered = [line.person for line in lines if line.is_in] or regulars(event.club)
    return render_event(
        request, event, "order", form=form, offered=offered, has_players=bool(lines)
    )
