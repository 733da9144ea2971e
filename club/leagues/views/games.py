"""Draws each of a night's events as a part of the night's page."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from club.common.addresses import public_url
from club.common.caller import Caller
from club.common.text import alphabetical
from club.leagues.models import Event, Status
from club.leagues.selectors.answers import attendance_of
from club.leagues.selectors.entries import standing_of
from club.leagues.selectors.events import ResultLine, knockouts_in, result_lines
from club.leagues.selectors.links import display_path, plans_path
from club.leagues.selectors.nights import describe_steps
from club.leagues.selectors.outlook import place_points_of
from club.leagues.selectors.people import Labels
from club.leagues.selectors.prizes import prizes_of
from club.leagues.selectors.progress import progress_of
from club.leagues.selectors.seasons import corrections_in
from club.leagues.selectors.standings import standings_after
from club.leagues.stored import read_structure


def draw_game(request: HttpRequest, event: Event, labels: Labels) -> str:
    """Return who is coming to an event, how it stands, or its results."""
    caller = Caller.of(request)
    lines = result_lines(event, labels)
    context: dict[str, Any] = {"lines": lines}
    if event.is_cash:
        bought = sum(line.placing.buy_in for line in lines)
        context |= {"bought": bought, "cashed": bought + event.gap}
    elif event.is_open and (path := display_path(caller, event)):
        context["display_url"] = public_url(request, path)
    if event.status in (Status.PLANNED, Status.CANCELLED):
        name, own = "planned", _planned(request, event, labels)
    elif not event.is_running:
        name, own = "finished", _finished(caller, event, lines, labels)
    else:
        name, own = (
            ("cash", _cash(lines))
            if event.is_cash
            else ("tournament", _tournament(event, lines, labels))
        )
        own |= {"story": describe_steps(event, labels)}
        if event.is_dealt:
            name, own["standing"] = "dealt", standing_of(caller, event)
    common = {"club": event.club, "member": caller.membership(event.club), "event": event}
    return render_to_string(f"leagues/games/{name}.html", common | context | own, request)


def _planned(request: HttpRequest, event: Event, labels: Labels) -> dict[str, Any]:
    caller, attendance = Caller.of(request), attendance_of(event, labels)
    own, path = (
        getattr(caller.membership(event.club), "player", None),
        plans_path(caller, event.club),
    )
    return {
        "attendance": attendance,
        "own_answer": own and attendance.answer_of(str(own.current_id)),
        "structure": read_structure(event.structure),
        "answers_url": path and public_url(request, path),
    }


def _finished(
    caller: Caller, event: Event, lines: list[ResultLine], labels: Labels
) -> dict[str, Any]:
    prizes, after = prizes_of(event, labels), standings_after(event)
    won = {each.person.id: each for each in prizes.winnings} if prizes else {}
    return {
        "results": [(line, won.get(line.person.id), after.get(line.person.id)) for line in lines],
        "prizes": prizes,
        "has_standings": bool(after),
        "has_points": any(line.points not in (None, line.placing.net) for line in lines),
        # The places already say who went out.
        "knockouts": [out for out in knockouts_in([event], labels) if out.by or out.hand_id],
        "corrections": corrections_in(caller, event.club, event=event).order_by("-made_at"),
    }


def _cash(lines: list[ResultLine]) -> dict[str, Any]:
    return {
        "lines": sorted(lines, key=lambda line: alphabetical(line.person.name)),
        "playing": [line for line in lines if line.is_in],
    }


def _tournament(event: Event, lines: list[ResultLine], labels: Labels) -> dict[str, Any]:
    progress = progress_of(event, labels)
    playing = {line.person.id: line for line in lines if line.is_in}
    last_out = {knockout.player.id: knockout for knockout in knockouts_in([event], labels)}
    stack = progress.starting_stacks.get
    tables = [
        (
            table,
            [
                (seat, playing[who.id], stack(playing[who.id].placing.player))
                for seat, who in table.seats
            ],
        )
        for table in progress.seating.tables
    ]
    everyone = [(None, line, stack(line.placing.player)) for line in playing.values()]
    return {
        "progress": progress,
        "playing": list(playing.values()),
        "groups": tables or [(None, everyone)],
        "out": [(line, last_out[line.person.id]) for line in lines if not line.is_in],
        "next_points": place_points_of(event).get(len(playing)),
    }
