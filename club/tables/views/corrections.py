"""Correcting or voiding a hand that was played at one of the club's tables."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from club.common.caller import Caller
from club.common.errors import Problem, Refused
from club.common.forms import form_errors, posted
from club.hands.models import HandStatus
from club.hands.selectors.hand_list import rows_of
from club.tables.access import hand_to_amend
from club.tables.action_text import read_lines
from club.tables.forms import CorrectionForm, ReasonForm
from club.tables.models import LiveHand, RowKind
from club.tables.services import corrections
from club.tables.views.tables import get_or_post


@get_or_post
def correct(request: HttpRequest, hand_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    live = hand_to_amend(caller, hand_id)
    if live.table.is_dealt or live.hand.status in (HandStatus.PLAYING, HandStatus.VOID):
        return redirect("tables:void", hand_id)
    form = CorrectionForm(posted(request), live.hand)
    if form.is_valid():
        with form_errors(form):
            _correct(caller, hand_id, form)
            messages.success(request, "The hand is corrected.")
            return redirect(live.table)
    return render(request, "tables/correct.html", _context(caller, live) | {"form": form})


@get_or_post
def void(request: HttpRequest, hand_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    live = hand_to_amend(caller, hand_id)
    form = ReasonForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            corrections.void(caller=caller, hand_id=hand_id, **form.cleaned_data)
            messages.success(request, "The hand is void.")
            return redirect(live.table)
    return render(request, "tables/void.html", _context(caller, live) | {"form": form})


def _correct(caller: Caller, hand_id: UUID, form: CorrectionForm) -> None:
    """Correct the hand, and name a refused action by its line in the form."""
    given = form.cleaned_data
    taps = read_lines(given["actions"])
    try:
        corrections.correct_hand(
            caller=caller,
            hand_id=hand_id,
            taps=list(taps.values()),
            stacks=form.stacks,
            **{name: given[name] for name in ("reason", "highlight", "estimated")},
        )
    except Problem as problem:
        field, _, index = (problem.field or "").partition(".")
        if not index:
            raise
        raise Refused(f"Line {list(taps)[int(index)]}: {problem.detail}", field=field) from None


def _context(caller: Caller, live: LiveHand) -> dict[str, Any]:
    changes = live.rows.filter(kind__in=[RowKind.CORRECTION, RowKind.VOID])
    return {
        "club": live.hand.club,
        "table": live.table,
        "live": live,
        "rows": rows_of([live.hand], caller),
        "changes": changes.select_related("member__user").order_by("number"),
    }
