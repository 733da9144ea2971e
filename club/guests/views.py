"""The page on which a guest asks to play and waits, and the host's buttons."""

from typing import Final
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from club.common.caller import Caller
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.text import NAME_LENGTH
from club.guests import selectors, services
from club.leagues.access import event_to_score
from club.leagues.models import Event
from club.members.services.logins import address_of
from club.tables.access import table_to_run

_TOKEN: Final = "guest"
"""The cookie that holds a guest's token, so that the open link leads back to their seat."""
_A_WEEK: Final = 7 * 24 * 3600


class AskForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=NAME_LENGTH)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, token: str) -> HttpResponse:
    game, secret = selectors.get_linked_game(token), request.COOKIES.get(_TOKEN, "")
    if secret and selectors.is_let_in(game, secret):
        return redirect(selectors.seat_path(game, secret))
    asked = selectors.own_request(game, secret) if secret else None
    form = AskForm(None if asked else posted(request))
    if form.is_valid():
        with form_errors(form):
            secret = services.ask_to_play(
                game=game, address=address_of(request), **form.cleaned_data
            )
            waiting = redirect(f"{request.path}?asked")
            waiting.set_cookie(
                _TOKEN,
                secret,
                _A_WEEK,
                path=request.path,
                httponly=True,
                samesite="Lax",
                secure=request.is_secure(),
            )
            return waiting
    context = {
        "club": game.club,
        "game": game,
        "title": selectors.title_of(game),
        "is_event": isinstance(game, Event),
        "is_open": selectors.is_open(game),
        "member": Caller.of(request).membership(game.club_id),
        "asked": asked,
        "was_declined": "asked" in request.GET and not asked,
        "form": form,
    }
    return render(request, "guests/play.html", context)


@require_POST
def share_table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    with refusals_as_messages(request):
        services.share_game(caller=caller, game=table_to_run(caller, table_id))
    return redirect("replay:join", table_id)


@require_POST
def share_event(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    event = event_to_score(caller, event_id, slug)
    with refusals_as_messages(request):
        services.share_game(caller=caller, game=event)
    return redirect(event)


@require_POST
def answer(request: HttpRequest, seat_request_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    game = selectors.get_request(caller, seat_request_id).game
    with refusals_as_messages(request):
        services.answer_request(
            caller=caller, request_id=seat_request_id, approve="approve" in request.POST
        )
    return redirect(game)
