"""Taking a seat, and handing one to a guest as a link and a QR code."""

from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from club.common.addresses import public_url, qr_picture
from club.common.caller import Caller
from club.common.forms import AmountField, form_errors, posted
from club.common.text import NAME_LENGTH
from club.tables.access import get_table, may_host, may_run_tables, own_sitting, table_to_join
from club.tables.forms import FreeSeatForm
from club.tables.models import Table
from club.tables.selectors import sittings
from club.tables.services.seats import Seating, renew_token, sit_down
from poker.engine.amounts import format_grouped


class Invitation(NamedTuple):
    """An address to hand to a player."""

    url: str
    picture: str
    """The address's QR code, as a data URI."""


class SeatForm(FreeSeatForm):
    seat_label = "Seat {}"
    player = forms.CharField(
        label="Guest's name",
        required=False,
        max_length=NAME_LENGTH,
        empty_value=None,
        help_text="Leave it empty to sit down yourself.",
    )
    stack = AmountField(label="Buy-in", required=False)

    def __init__(self, data: Any, table: Table, *, with_guest: bool) -> None:
        super().__init__(data, table)
        if not with_guest:
            del self.fields["player"]
        if table.min_buy_in and table.max_buy_in:
            least, most = format_grouped(table.min_buy_in), format_grouped(table.max_buy_in)
            self.fields["stack"].help_text = f"From {least} to {most}."
        elif not (table.min_buy_in or table.max_buy_in):
            del self.fields["stack"]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, table_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    table = table_to_join(caller, table_id)
    if table.is_directed:
        return redirect(table)
    form = SeatForm(posted(request), table, with_guest=may_run_tables(caller, table.club_id))
    if form.is_valid():
        with form_errors(form):
            seating = sit_down(caller=caller, table_id=table.pk, **form.cleaned_data)
            if seating.sitting.is_personal:
                return redirect("replay:live", table.pk)
            return _hand_over(request, table, seating)
    context = {
        "club": table.club,
        "table": table,
        "member": caller.membership(table.club),
        "form": form,
        "seated": [(each, may_host(caller, table.club_id, each)) for each in sittings(table)],
        "own": own_sitting(caller, table),
        "invitation": _invitation(request, request.path),
    }
    return render(request, "replay/join.html", context)


@require_POST
@never_cache
def new_link(request: HttpRequest, table_id: UUID, seat: int) -> HttpResponse:
    caller = Caller.of(request)
    seating = renew_token(caller=caller, table_id=table_id, seat=seat)
    return _hand_over(request, get_table(caller, table_id), seating)


def _hand_over(request: HttpRequest, table: Table, seating: Seating) -> HttpResponse:
    """Show the link and QR code that open a guest's seat."""
    invitation = _invitation(request, f"{reverse('replay:seat')}#{table.pk}/{seating.token}")
    context = {"club": table.club, "table": table, "sitting": seating.sitting}
    return render(request, "replay/seat_link.html", context | {"invitation": invitation})


def _invitation(request: HttpRequest, path: str) -> Invitation:
    url = public_url(request, path)
    return Invitation(url, qr_picture(url))
