"""The pages of a table in play. They are shells: what they show comes from the API."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.common.caller import Caller
from club.leagues.access import event_to_read
from club.tables.access import get_table, table_to_run


@require_safe
def live(request: HttpRequest, table_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    table = get_table(caller, table_id)
    context = {"table": table, "club": table.club, "member": caller.membership(table.club)}
    return render(request, "replay/live.html", context)


@require_safe
def tournament(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show a member their seat in a dealt tournament, at whichever table it is."""
    event = event_to_read(Caller.of(request), event_id)
    return render(request, "replay/live.html", {"event": event, "club": event.club})


@require_safe
def seat(request: HttpRequest) -> HttpResponse:
    """Show a guest's table. Its id and the token are in the URL's fragment, which no log sees."""
    return render(request, "replay/live.html")


@require_safe
def keeper(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """Show the scorekeeper's page of a recorded table."""
    table = table_to_run(Caller.of(request), table_id)
    if table.is_dealt:
        return redirect("replay:live", table.pk)
    return render(request, "replay/keeper.html", {"table": table, "club": table.club})
