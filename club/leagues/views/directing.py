"""The pages on which a director runs a tournament's clock, seats and prizes."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from club.common.addresses import own_path
from club.common.caller import Caller
from club.common.errors import Invalid
from club.common.forms import form_errors, posted, refusals_as_messages
from club.leagues import access
from club.leagues.forms.directing import ClockForm, DrawForm, SeatChangeForm, SplitForm
from club.leagues.selectors.entries import own_entrant
from club.leagues.selectors.events import result_lines
from club.leagues.selectors.prizes import prizes_of
from club.leagues.selectors.progress import progress_of
from club.leagues.selectors.seating import seating_of
from club.leagues.selectors.tables import linked_event
from club.leagues.services import seating
from club.leagues.services.clock import operate_clock
from club.leagues.services.finals import start_final
from club.leagues.services.links import share_display
from club.leagues.services.steps import add_step
from club.leagues.services.tables import record_table
from club.leagues.views.rendering import moved_on, render_event
from club.members.selectors.namesakes import player_labels
from club.tables.access import table_to_run
from club.tables.selectors import hand_in_play
from poker.league.scoring.steps import SPLIT
from poker.league.tournament.clock import START


@require_POST
def clock(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    with refusals_as_messages(request):
        sent = _sent(ClockForm(request.POST))
        operate_clock(caller=caller, event=event, **sent)
        if sent["action"] == START and own_entrant(caller, event):
            return redirect("replay:tournament", event.pk)
    return redirect(event)


@require_POST
def display_link(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    with refusals_as_messages(request):
        share_display(caller=caller, event=event)
    return redirect(f"{event.get_absolute_url()}#display")


def seats(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Draw the seats, or show every table with what can be done to it.

    With a `player` in the query, each seat is a button that takes them there.
    """
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if event.is_cash or event.is_dealt or not event.is_running:
        return moved_on(request, event)
    form = DrawForm(posted(request), initial={"seats_per_table": event.seats_per_table})
    if form.is_valid():
        with form_errors(form):
            seating.draw_seats(caller=caller, event=event, **form.cleaned_data)
            return redirect(event)
    plan = seating_of(event, player_labels(caller, event.club))
    people = {each.person.id: each.person for table in plan.tables for each in table.seats}
    numbers = range(1, plan.seats_per_table + 1)
    tables = [(table, dict.fromkeys(numbers) | dict(table.seats)) for table in plan.tables]
    mover = people.get(request.GET.get("player", ""))
    return render_event(request, event, "seats", form=form, tables=tables, mover=mover)


@require_POST
def change_seats(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Move or swap a player, or break or record a table, as the button that was tapped says."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    with refusals_as_messages(request):
        sent = _sent(SeatChangeForm(request.POST))
        common, player = (
            {"caller": caller, "event": event, "number": sent["number"]},
            sent["player"],
        )
        if sent["record"]:
            table = record_table(caller=caller, event=event, number=sent["record"])
            return redirect("replay:keeper", table.pk)
        if sent["break_table"]:
            seating.break_table(**common, table=sent["break_table"])
        elif sent["swap"]:
            seating.swap_seats(**common, players=[player, sent["swap"]])
        elif sent["to_table"] and player:
            seating.move_player(
                **common, players=[player], to_table=sent["to_table"], seat=sent["seat"]
            )
        else:
            raise Invalid("Say who moves, and to which table.")
    return redirect(own_path(request.POST.get("next", "")) or event)


@require_safe
def table_notices(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """Draw, for the scorekeeper of a recorded table, what its tournament asks of it."""
    caller = Caller.of(request)
    table = table_to_run(caller, table_id)
    event = linked_event(table)
    if event is None or not table.is_directed:
        return HttpResponse()
    progress = progress_of(event, player_labels(caller, event.club))
    number = table.link.number
    return render_event(
        request,
        event,
        "_table_notices",
        table=table,
        progress=progress,
        moves=[move for move in progress.seating.due if number in (move.from_table, move.to_table)],
        is_broken=all(each.table_id != table.pk for each in progress.seating.tables),
        is_in_a_hand=hand_in_play(table) is not None,
        uncounted=table.sittings.seated().filter(is_estimated=True).select_related("player"),
    )


def split(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Record how those still in have agreed to divide the prizes that are left."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    prizes = prizes_of(event)
    if not (event.is_running and prizes):
        return moved_on(request, event)
    playing = [
        line for line in result_lines(event, player_labels(caller, event.club)) if line.is_in
    ]
    form = SplitForm(posted(request), playing=playing)
    if form.is_valid():
        with form_errors(form):
            add_step(caller=caller, event=event, type=SPLIT, **form.split())
            return redirect(event)
    return render_event(request, event, "split", form=form, left=prizes.left_to_split)


@require_POST
def final(request: HttpRequest, slug: str, season_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    season = access.season_to_score(caller, season_id, slug)
    with refusals_as_messages(request):
        by_points = request.POST.get("stacks") == "points"
        event = start_final(caller=caller, season=season, stacks_by_points=by_points)
        messages.success(request, f"The {event.players} qualifiers are checked in.")
        return redirect(event)
    return redirect(season)


def _sent(form: Form) -> dict[str, Any]:
    """Return what the buttons of a form sent. Only a forged request can get that wrong."""
    if not form.is_valid():
        raise Invalid(f"This cannot be read: {', '.join(form.errors)}.")
    return form.cleaned_data
