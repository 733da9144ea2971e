"""The page on which people answer by the club's link, with no account, and its calendar."""

from collections import Counter
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from club.common.addresses import public_url
from club.common.errors import NotFound
from club.common.forms import form_errors, posted
from club.leagues import calendar
from club.leagues.forms.plans import AnswerForm
from club.leagues.selectors.answers import attendance_of
from club.leagues.selectors.links import NO_MORE_ANSWERS, get_plans_link
from club.leagues.services.answers import answer_by_link
from club.members.services.logins import address_of

_WHO: Final = "player"
"""The cookie that remembers which name was tapped on this phone."""
_A_YEAR: Final = 365 * 24 * 3600


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def answers(request: HttpRequest, token: str) -> HttpResponse:
    """Show the event that the query names, or else the next one that is on."""
    link, wanted = get_plans_link(token), request.GET.get("game")
    event = next((each for each in link.events if str(each.pk) == wanted), None)
    form = AnswerForm(posted(request))
    if form.is_valid():
        if event is None:
            raise NotFound(NO_MORE_ANSWERS)
        with form_errors(form):
            player, is_coming = form.cleaned_data["player"], form.cleaned_data["coming"]
            answer_by_link(
                link=link,
                event_id=event.pk,
                player_id=player,
                is_coming=is_coming,
                address=address_of(request),
            )
            done = redirect(f"{request.path}?game={event.pk}")
            done.set_cookie(
                _WHO, str(player), _A_YEAR, path=request.path, httponly=True, samesite="Lax"
            )
            return done
    is_gone, event = bool(wanted and not event), event or link.next_event
    games = Counter(each.night_id for each in link.events)
    feed = public_url(request, reverse("leagues:calendar", args=[token]))
    context = {
        "club": link.club,
        "by_link": True,
        "events": link.events,
        "shared_nights": {night for night, count in games.items() if count > 1},
        "event": event,
        "is_gone": is_gone,
        "form": form,
    }
    context |= {"feed": feed, "subscription": f"webcal:{feed.partition(':')[2]}"}
    if event:
        attendance, players = attendance_of(event, link.names), link.players(event)
        own = next((each for each in players if each.id == request.COOKIES.get(_WHO)), None)
        context |= {"attendance": attendance, "players": players, "own": own}
        context["own_answer"] = own and attendance.answer_of(own.id)
    return render(request, "leagues/answers.html", context)


@never_cache
@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    link = get_plans_link(token)
    answers_url = public_url(request, reverse("leagues:plans", args=[token]))
    return HttpResponse(calendar.calendar_of(link.club, answers_url), calendar.MEDIA_TYPE)
