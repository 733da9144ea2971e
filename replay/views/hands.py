"""The replay page, for a club's own people and for the holder of a link."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

import simplejson
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import json_script
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.hands.models import Hand, HandStatus
from club.hands.privacy import Viewer
from club.hands.replaying import neighbours, replay_for
from club.hands.selectors import get_hand
from club.hands.services.sharing import open_link, own_cards
from club.members.selectors import membership
from replay.views.sharing import links_of

_EXACT: Any = simplejson.JSONEncoder  # writes a Decimal as a number


class Position(forms.Form):
    """What a replay's address says. A part that makes no sense is left out, not refused."""

    step = forms.IntegerField(required=False, min_value=0)
    seat = forms.IntegerField(required=False)


@require_safe
def hand(request: HttpRequest, hand_id: UUID) -> HttpResponse:
    viewer = Viewer.of(request)
    found = get_hand(viewer, hand_id)
    context = {"hand": found, "club": found.club, **_around(request, found)}
    member = membership(request.user, found.club)
    if member and found.status != HandStatus.PLAYING:
        context["can_share"] = True
        context["has_own_cards"] = bool(own_cards(hand=found, member=member))
        context["links"] = links_of(request, found, member)
    return _replay(request, found, viewer, 0, context)


@require_safe
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    link = open_link(token=token)
    return _replay(request, link.hand, Viewer(link=link), link.step, {"link": link})


def _replay(
    request: HttpRequest, hand: Hand, viewer: Viewer, first_step: int, context: dict[str, Any]
) -> HttpResponse:
    position = Position(request.GET)
    position.is_valid()
    all_cards = request.GET.get("cards") == "all"
    replay = replay_for(hand, viewer, seat=position.cleaned_data.get("seat"), all_cards=all_cards)
    if request.GET.get("format") == "json":
        return JsonResponse(replay, encoder=_EXACT)
    last = len(replay["frames"]) - 1
    step = last if request.GET.get("step") == "end" else position.cleaned_data.get("step")
    context |= {
        "replay": replay,
        "data": json_script(replay, "replay-data", _EXACT),
        "step": min(first_step if step is None else step, last),
        "all_cards": all_cards,
    }
    return render(request, "replay/hand.html", context)


def _around(request: HttpRequest, hand: Hand) -> dict[str, Any]:
    """The way to the previous and next hand: of the search that led here, else of the night."""
    hands = Hand.objects.filter(club=hand.club)
    search = request.GET.get("search")
    found = neighbours(hand, hands.filter(night=hand.night_id), ("started_at", "id"))
    query = "" if search is None else f"?{urlencode({'search': search})}"
    before, after = (each and reverse("replay:hand", args=[each]) + query for each in found)
    return {"previous_url": before, "next_url": after, "search": search}
