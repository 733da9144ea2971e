"""The page of a night's recap."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.common.addresses import public_url
from club.common.caller import Caller
from club.common.errors import NotFound
from club.hands.selectors.lookups import get_night
from club.stats.charts import stacks_chart
from club.stats.recap.summary import recap_of
from club.stats.recap.text import message_of, stories
from club.stats.views.links import hands_url


@require_safe
def recap(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    night = get_night(Caller.of(request), night_id)
    club = night.club
    if club.slug != slug:
        raise NotFound("The club has no such night.")
    summary = recap_of(night)
    games = [
        (
            each,
            stacks_chart(each.stacks, club.zone),
            hands_url(club, {"night": str(night.date), **each.game._asdict()}),
        )
        for each in summary.games
    ]
    message = message_of(summary, partial(public_url, request))
    context = {"club": club, "night": night, "recap": summary, "games": games, "message": message}
    return render(request, "stats/recap.html", context | {"stories": list(stories(summary))})
