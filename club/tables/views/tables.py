"""The pages of a club's tables, and of one table with its hands, ledger and settings."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from club.common.caller import Caller
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.paging import page_of_rows
from club.hands.selectors.hand_list import rows_of
from club.members.selectors.namesakes import player_labels
from club.members.selectors.people import get_club
from club.tables import access, selectors
from club.tables.forms import SeatingForm, TableForm
from club.tables.games import game_note
from club.tables.models import Mode, Table
from club.tables.payloads import position_names
from club.tables.services.open_links import make_open_link
from club.tables.services.seats import sit_down
from club.tables.services.tables import change_table, create_table
from poker.engine.amounts import format_amount

_PAGE = 48
_LATEST = 6
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def table_list(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club, is_closed = get_club(caller, slug), "closed" in request.GET
    page = page_of_rows(
        selectors.tables_of(club).filter(is_closed=is_closed),
        ordering=["-created_at", "pk"],
        cursor=request.GET.get("cursor"),
        size=_PAGE,
    )
    seated = selectors.sittings_at(page.items)
    context = {
        "club": club,
        "member": caller.membership(club),
        "page": page,
        "tables": [(table, seated[table.pk]) for table in page.items],
        "is_closed": is_closed,
        "has_closed": club.tables.filter(is_closed=True).exists(),
    }
    return render(request, "tables/list.html", context)


@get_or_post
def new_table(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_open_table_in(caller, slug)
    form = TableForm(posted(request), Table(club=club, mode=Mode.RECORDED, currency=club.currency))
    if form.is_valid():
        with form_errors(form):
            table = create_table(caller=caller, club=club, settings=form.settings)
            if table.is_dealt:
                make_open_link(caller=caller, club_id=club.pk, subject=table.pk)
            return redirect(table)
    return render(request, "tables/settings.html", {"club": club, "form": form})


@get_or_post
def detail(request: HttpRequest, table_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    get_table = access.table_to_run if request.method == "POST" else access.get_table
    table = get_table(caller, table_id)
    labels = player_labels(caller, table.club)
    form = SeatingForm(posted(request), table, labels)
    if form.is_valid():
        with form_errors(form):
            sitting = sit_down(caller=caller, table_id=table.pk, **form.cleaned_data).sitting
            stack = format_amount(sitting.stack)
            messages.success(request, f"{sitting} is in seat {sitting.seat} with {stack}.")
            return redirect(f"{table.get_absolute_url()}#seating")
    seated, named = selectors.sittings(table), position_names(table)
    others = table.club.players.current().exclude(pk__in=[s.player.current_id for s in seated])
    context = _context(caller, table) | {
        "form": form,
        "seats": [(sitting, named.get(str(sitting.pk))) for sitting in seated],
        "own": access.own_sitting(caller, table),
        "others": [labels[pk] for pk in others.order_by("name").values_list("pk", flat=True)],
        "rows": rows_of(list(selectors.hands_at(table).order_by("-pk")[:_LATEST]), caller),
        "entries": selectors.explained_ledger(caller, table).order_by("-pk")[:_LATEST],
    }
    return render(request, "tables/detail.html", context)


@require_safe
def hand_list(request: HttpRequest, table_id: UUID) -> HttpResponse:
    caller, cursor = Caller.of(request), request.GET.get("cursor")
    table = access.get_table(caller, table_id)
    page = page_of_rows(selectors.hands_at(table), ordering=["-pk"], cursor=cursor, size=_PAGE)
    context = {"page": page, "rows": rows_of(page.items, caller)}
    return render(request, "tables/hands.html", _context(caller, table) | context)


@require_safe
def ledger(request: HttpRequest, table_id: UUID) -> HttpResponse:
    caller, cursor = Caller.of(request), request.GET.get("cursor")
    table = access.get_table(caller, table_id)
    entries = selectors.explained_ledger(caller, table)
    page = page_of_rows(entries, ordering=["-pk"], cursor=cursor, size=_PAGE)
    return render(request, "tables/ledger.html", _context(caller, table) | {"page": page})


@get_or_post
def table_settings(request: HttpRequest, table_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    table = access.table_to_run(caller, table_id)
    form = TableForm(posted(request), table)
    if form.is_valid():
        with form_errors(form):
            change_table(caller=caller, table_id=table.pk, settings=form.settings)
            messages.success(request, "The settings are saved, and hold from the next hand.")
            return redirect(table)
    return render(request, "tables/settings.html", _context(caller, table) | {"form": form})


@require_POST
def set_closed(request: HttpRequest, table_id: UUID, is_closed: bool) -> HttpResponse:
    caller = Caller.of(request)
    with refusals_as_messages(request):
        change_table(caller=caller, table_id=table_id, settings={"is_closed": is_closed})
        done = "closed, and everyone is cashed out" if is_closed else "open again"
        messages.success(request, f"The table is {done}.")
    return redirect("tables:detail", table_id)


@require_POST
def set_paused(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """Pause a table that deals by itself, or let it go on."""
    settings = {"is_paused": "pause" in request.POST}
    return redirect(change_table(caller=Caller.of(request), table_id=table_id, settings=settings))


@require_safe
def offline_worker(request: HttpRequest) -> HttpResponse:
    """Serve the scorekeeper's service worker, which browsers accept only from above its pages."""
    return render(request, "tables/offline_worker.js", content_type="text/javascript")


def _context(caller: Caller, table: Table) -> dict[str, Any]:
    return {
        "club": table.club,
        "table": table,
        "member": caller.membership(table.club),
        "may_amend": access.may_amend_hands(caller, table),
        "in_play": selectors.hand_in_play(table),
        "game_note": "" if table.is_closed else game_note(table),
    }
