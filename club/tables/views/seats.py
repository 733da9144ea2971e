"""The view behind the buttons beside each seat on a table's page."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.forms import refusals_as_messages
from club.tables.access import get_table
from club.tables.forms import ChipsForm
from club.tables.selectors import sittings
from club.tables.services import seats
from poker.engine.amounts import format_amount

_CHOICES = {
    "sit_out": ({"is_away": True}, "sits out"),
    "return": ({"is_away": False}, "is back"),
    "wait": ({"waits_for_big_blind": True}, "waits for the big blind"),
    "post": ({"waits_for_big_blind": False}, "posts to play at once"),
    "straddle": ({"straddles": True}, "straddles from now on"),
    "no_straddle": ({"straddles": False}, "no longer straddles"),
}


@require_POST
def change(request: HttpRequest, table_id: UUID, seat: int) -> HttpResponse:
    caller = Caller.of(request)
    table = get_table(caller, table_id)
    with refusals_as_messages(request):
        # A page left open may show someone who has since given the seat to another.
        sitting = next((each for each in sittings(table) if each.seat == seat), None)
        if sitting is None or request.POST.get("sitting") != str(sitting.pk):
            raise Conflict(f"That player is no longer in seat {seat}.")
        done = _do_button(request, {"caller": caller, "table_id": table_id, "seat": seat})
        messages.success(request, f"{sitting} {done}.")
    return redirect(table)


def _do_button(request: HttpRequest, where: dict[str, Any]) -> str:
    """Do what the pressed button says, and return the words that report it."""
    match request.POST.get("do", ""):
        case "leave":
            has_left = seats.leave_seat(**where).left_at is not None
            return "has left" if has_left else "leaves when this hand is over"
        case "rebuy":
            entry = seats.rebuy(**where, amount=_amount(request))
            return f"has bought {format_amount(entry.amount)}"
        case "recount":
            entry = seats.recount(**where, stack=_amount(request))
            return f"has {format_amount(entry.sitting.stack)}"
        case choice if choice in _CHOICES:
            choices, done = _CHOICES[choice]
            seats.change_seat(**where, choices=choices)
            return done
    raise Invalid("Say what to do with the seat.")


def _amount(request: HttpRequest) -> int:
    form = ChipsForm(request.POST)
    if not form.is_valid():
        raise Invalid(str(form.errors["amount"][0]))
    amount: int = form.cleaned_data["amount"]
    return amount
