"""The page on which a tournament gets its levels, stacks and prizes."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.forms import form_errors, posted
from club.leagues import access
from club.leagues.forms.levels import LevelRow
from club.leagues.forms.setup import BuilderForm, SetupForm
from club.leagues.models import Event
from club.leagues.selectors.answers import attendance_of
from club.leagues.selectors.events import last_set_up
from club.leagues.selectors.structures import chip_plan, chip_set_of, saved_structures
from club.leagues.services import structures
from club.leagues.services.setup import change_setup, structure_to_change
from club.leagues.stored import read_structure
from club.leagues.views.rendering import moved_on, render_event
from poker.league.tournament.presets import PRESETS
from poker.league.tournament.structure import round_number

_USUAL_FIELD = 9


def setup(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    """Show the editor, filled from the event or from what the query says to start from."""
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    if event.is_cash or not event.is_open:
        return moved_on(request, event)
    context = _starting_point(request, event)
    form = SetupForm(posted(request), event=event, structure=context["structure"])
    if form.is_valid():
        with form_errors(form), transaction.atomic():
            if name := form.cleaned_data["save_as"]:
                structure = form.structure()
                structures.save_structure(
                    caller=caller, club=event.club, name=name, structure=structure
                )
            change_setup(caller=caller, event=event, **form.setup())
            messages.success(request, "The set-up is saved.")
            return redirect(event)
    context |= {
        "form": form,
        "presets": PRESETS,
        "blank": LevelRow(),
        "a_break": LevelRow("10", big_blind="break"),
    }
    return render_event(request, event, "setup", **context)


def _starting_point(request: HttpRequest, event: Event) -> dict[str, Any]:
    """Return the structure to show in the editor, and the ways of getting another."""
    club, structure, chip_set = event.club, structure_to_change(event), chip_set_of(event.club)
    kept = {str(each.pk): each for each in saved_structures(club)}
    last = last_set_up(club, but=event, play=event.play)
    players = _likely_field(event, last)
    context: dict[str, Any] = {"saved": kept.values(), "last": last}
    query = request.GET if "build-players" in request.GET else None
    builder = BuilderForm(query, chip_set=chip_set, players=players)
    if source := {**kept, "last": last}.get(request.GET.get("from", "")):
        structure, context["is_unsaved"] = read_structure(source.structure), True
    elif request.method != "POST" and builder.is_valid():
        with form_errors(builder):
            wishes = builder.wishes()
            plan = structures.build_structure(caller=Caller.of(request), club=club, **wishes)
            built, chip_set, players = plan.structure, wishes["chip_set"], wishes["players"]
            structure = replace(
                structure, levels=built.levels, stack=built.stack, chips=built.chips
            )
            context |= {"plan": plan, "last_level": round_number(built.levels, plan.last_row)}
            context["is_unsaved"] = True
    chips = chip_plan(structure, chip_set, players)
    return context | {
        "structure": structure,
        "builder": builder,
        "chips": chips,
        "players": players,
    }


def _likely_field(event: Event, last: Event | None) -> int:
    """Return how many players to build for. The first few answers say little about that."""
    if event.players > 1:
        return event.players
    usual = last.players if last and last.players > 1 else _USUAL_FIELD
    return event.max_players or max(len(attendance_of(event).coming), usual)


@require_POST
def delete_structure(
    request: HttpRequest, slug: str, event_id: UUID, structure_id: UUID
) -> HttpResponse:
    caller = Caller.of(request)
    access.event_to_score(caller, event_id, slug)
    saved = access.structure_to_delete(caller, structure_id)
    structures.delete_structure(caller=caller, saved=saved)
    messages.success(request, f"{saved} is deleted.")
    return redirect("leagues:setup", slug, event_id)
