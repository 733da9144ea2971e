"""The pages on which a scorekeeper runs an event. Each leads back to the event's page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import Invalid, Refused
from club.common.forms import form_errors, posted, refusals_as_messages
from club.leagues import access
from club.leagues.forms.events import CheckInForm, ChipCountForm, OrderForm, OutForm, StepForm
from club.leagues.forms.names import TypedNames
from club.leagues.selectors.answers import attendance_of
from club.leagues.selectors.events import result_lines, steps_of
from club.leagues.selectors.nights import describe_steps, regulars
from club.leagues.services import events
from club.leagues.services.steps import add_step, undo_step
from club.leagues.stored import read_structure
from club.leagues.views.rendering import moved_on, render_event
from club.members.selectors.namesakes import player_labels
from poker.league.scoring import steps
from poker.league.tournament.directing import CAN_BE_OVERRULED, would_break_a_table

_ONE_TAP = (steps.CHECK_IN, steps.REBUY, steps.ADD_ON, steps.WITHDRAW)


def check_in(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if not event.is_open:
        return moved_on(request, event)
    labels = player_labels(caller, event.club)
    lines, attendance = result_lines(event, labels), attendance_of(event, labels)
    here = {line.person.id for line in lines}
    expected = [each for each in (*attendance.coming, *attendance.waiting) if each.id not in here]
    offered = [*expected, *regulars(event.club, labels, but=here | dict(expected).keys())]
    # A stale page still offers those whom another has checked in since.
    choices = [*offered, *(line.person for line in lines)]
    typed = TypedNames(event.club, labels, lines)
    form = CheckInForm(posted(request), event=event, choices=choices, typed=typed)
    may_overrule = False
    if form.is_valid():
        with form_errors(form) as refusals:
            kind = steps.BUY_IN if event.is_cash else steps.CHECK_IN
            add_step(caller=caller, event=event, type=kind, **form.cleaned_data)
            return redirect(event)
        may_overrule = refusals[0].code in CAN_BE_OVERRULED
    coming = dict(attendance.coming) if event.is_planned else {}
    return render_event(
        request,
        event,
        "check_in",
        form=form,
        regulars=[(person, attendance.answer_of(person.id)) for person in offered],
        ticked=request.POST.getlist("players") if form.is_bound else coming,
        may_overrule=may_overrule,
    )


def tap_out(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Show what can be done with the players named in the query, and record their elimination."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    lines = result_lines(event, player_labels(caller, event.club))
    playing = [line for line in lines if line.is_in]
    chosen = set(request.GET.getlist("player"))
    leaving = [line for line in playing if line.placing.player in chosen]
    if event.is_cash or not leaving or len(leaving) < len(chosen):
        return moved_on(request, event)
    form = OutForm(posted(request), leaving=leaving, playing=playing)
    if form.is_valid():
        with form_errors(form):
            add_step(
                caller=caller,
                event=event,
                type=steps.OUT,
                players=[line.placing.player for line in leaving],
                **form.knockers(),
                keep_tables=form.cleaned_data["keep_tables"],
                stacks=form.stacks(),
                number=form.cleaned_data["number"],
            )
            return redirect(event)
    others = [line for line in playing if line.placing.player not in chosen]
    game = steps.play_tournament(steps_of(event))
    seats = game.seating.seats
    tables = {seats[player].table for player in chosen & seats.keys()}
    near = [line for line in others if not tables or seats[line.placing.player].table in tables]
    return render_event(
        request,
        event,
        "tap_out",
        form=form,
        leaving=leaving,
        others=near,
        elsewhere=[line for line in others if line not in near],
        place=len(playing),
        seat=seats.get(leaving[0].placing.player),
        has_add_on=read_structure(event.structure).add_on is not None,
        breaks_a_table=would_break_a_table(game, len(leaving)),
    )


def chips(request: HttpRequest, slug: str, event_id: UUID, player_id: UUID) -> HttpResponse:
    """Record one player's buy-in or final count in a cash game."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    labels = player_labels(caller, event.club)
    lines = result_lines(event, labels)
    line = next((line for line in lines if line.placing.player == str(player_id)), None)
    if not (event.is_running and event.is_cash and line):
        return moved_on(request, event)
    form = ChipCountForm(posted(request), chip_set=event.club.chip_set)
    if form.is_valid():
        with form_errors(form):
            add_step(
                caller=caller,
                event=event,
                type=steps.BUY_IN if "buy_in" in request.POST else steps.CASH_OUT,
                players=[line.placing.player],
                amount=form.cleaned_data["amount"],
                chips=form.chips(),
                number=form.cleaned_data["number"],
            )
            messages.success(request, f"{describe_steps(event, labels)[0]}.")
            return redirect(event)
    return render_event(request, event, "chips", form=form, line=line)


@require_POST
def step(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Record or undo a step in one tap. The button's name is the step, and its value the player."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    number = _number_sent(request)
    kind = next((kind for kind in (*_ONE_TAP, "undo") if kind in request.POST), None)
    if kind is None:
        raise Invalid("This is no step of an event.")
    labels = player_labels(caller, event.club)
    with refusals_as_messages(request):
        if kind in _ONE_TAP:
            player, overrule = request.POST.get(kind, ""), "overrule" in request.POST
            try:
                add_step(
                    caller=caller,
                    event=event,
                    type=kind,
                    players=[player],
                    overrule=overrule,
                    number=number,
                )
            except Refused as refusal:
                if refusal.code not in CAN_BE_OVERRULED:
                    raise
                return render_event(
                    request,
                    event,
                    "overrule",
                    why=refusal.detail,
                    name={str(pk): name for pk, name in labels.items()}.get(player, player),
                    kind=kind,
                    player=player,
                )
            messages.success(request, f"{describe_steps(event, labels)[0]}.")
        else:
            last = describe_steps(event, labels)[:1]
            undo_step(caller=caller, event=event, number=number)
            messages.success(request, f"Taken back: {''.join(last)}.")
    return redirect(event)


@require_POST
def finish(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    number = _number_sent(request)
    with refusals_as_messages(request):
        events.finish_event(caller=caller, event=event, tie="tie" in request.POST, number=number)
        messages.success(request, f"{event} is in the book.")
    return redirect(event)


def order(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Finish a tournament by its finishing order alone."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if event.is_cash or not event.is_open:
        return moved_on(request, event)
    labels = player_labels(caller, event.club)
    lines = result_lines(event, labels)
    form = OrderForm(posted(request), typed=TypedNames(event.club, labels, lines))
    if form.is_valid():
        with form_errors(form):
            events.finish_event(caller=caller, event=event, **form.cleaned_data)
            messages.success(request, f"{event} is in the book.")
            return redirect(event)
    offered = [line.person for line in lines if line.is_in] or regulars(event.club, labels)
    return render_event(
        request, event, "order", form=form, offered=offered, has_players=bool(lines)
    )


def _number_sent(request: HttpRequest) -> int | None:
    form = StepForm(request.POST)
    if not form.is_valid():
        raise Invalid("This is no step's number.", field="number")
    return form.number_seen()
