"""The buttons with which a member enters a dealt tournament, and its director abandons it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.forms import refusals_as_messages
from club.leagues import access
from club.leagues.services import entries


@require_POST
def enter(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_read(caller, event_id, slug)
    with refusals_as_messages(request):
        entries.enter(caller=caller, event=event)
        if event.clock:  # it has begun, so their seat is waiting
            return redirect("replay:tournament", event.pk)
    return redirect(event)


@require_POST
def abandon(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = access.event_to_score(caller, event_id, slug)
    with refusals_as_messages(request):
        entries.abandon(caller=caller, event=event, with_result="with_result" in request.POST)
    return redirect(event)
