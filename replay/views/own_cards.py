"""Noting, afterwards, the cards that one held."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import Invalid
from club.common.forms import refusals_as_messages
from club.common.roles import Role
from club.hands.selectors.lookups import get_hand
from club.hands.services.live import add_cards
from poker.cards.deck import BadCards, parse_cards


class CardsForm(forms.Form):
    seat = forms.IntegerField()
    cards = forms.CharField(max_length=20, required=False)


@require_POST
def note(request: HttpRequest, hand_id: UUID) -> HttpResponse:
    hand = get_hand(Caller.of(request), hand_id)
    member = Caller.of(request).require(Role.MEMBER, hand.club)
    form = CardsForm(request.POST)
    with refusals_as_messages(request):
        if not form.is_valid():
            raise Invalid("Choose a seat, and write its cards like this: As Td.")
        seat = form.cleaned_data["seat"]
        try:
            cards = parse_cards(form.cleaned_data["cards"])
        except BadCards as error:
            raise Invalid(str(error)) from None
        add_cards(hand=hand, member=member, seat=seat, cards=cards)
        messages.success(request, "Noted, for your eyes only." if cards else "Forgotten.")
        return redirect(f"{hand.get_absolute_url()}?seat={seat}")
    return redirect(hand)
