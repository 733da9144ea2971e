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
from club.hands import access
from club.hands.services.noted_cards import note_cards
from poker.cards.deck import BadCards, parse_cards


class CardsForm(forms.Form):
    seat = forms.IntegerField()
    cards = forms.CharField(max_length=20, required=False)


@require_POST
def note(request: HttpRequest, hand_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    hand = access.hand_to_note_cards(caller, hand_id)
    form = CardsForm(request.POST)
    with refusals_as_messages(request):
        if not form.is_valid():
            raise Invalid("Choose a seat, and write its cards like this: As Td.")
        seat = form.cleaned_data["seat"]
        try:
            cards = parse_cards(form.cleaned_data["cards"])
        except BadCards as error:
            raise Invalid(str(error)) from None
        note_cards(caller=caller, hand=hand, seat=seat, cards=cards)
        messages.success(request, "Noted, for your eyes only." if cards else "Forgotten.")
        return redirect(f"{hand.get_absolute_url()}?seat={seat}")
    return redirect(hand)
