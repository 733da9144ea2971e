"""The requests and answers about deals, actions and corrections."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.tables.serializers.fields import flag, seat_number
from api.typed_dicts import serializer_for
from club.tables import payloads
from club.tables.access import UNDO
from club.tables.services.corrections import REASON_LENGTH
from club.tables.services.deals import Deal
from club.tables.services.taps import MAX_TAPS, MISDEAL
from poker.cards.deck import BadCards, Cards, parse_cards
from poker.engine import actions
from poker.engine.rules import MAX_BOARDS, MAX_PLAYERS
from poker.engine.variants import MOST_HOLE_CARDS
from poker.table.scorekeeping import CLOSE_ROUND, SIZES, Tap

MAX_NUMBER = 2**31 - 1
_WITH_AMOUNT = (actions.BET, actions.RAISE, actions.BET_OR_RAISE)
_EXACT = (
    *(actions.FOLD, actions.CHECK, actions.CALL, actions.BET, actions.RAISE),
    *(actions.SHOW, actions.MUCK, actions.RUN_TWICE, actions.RUN_ONCE, actions.BOARD, actions.WIN),
    actions.WIN_LOW,
)
_LOOSE = (*_EXACT, actions.CHECK_OR_CALL, actions.BET_OR_RAISE, CLOSE_ROUND)

LogRowSerializer = serializer_for(payloads.LogRowJson)
DeckSerializer = serializer_for(payloads.DeckJson)
TappedSerializer = serializer_for(payloads.TappedJson)


@extend_schema_field({"type": "array", "items": {"type": "string"}, "maxItems": MOST_HOLE_CARDS})
class CardsField(serializers.Field[Cards, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Cards:
        names = [data] if isinstance(data, str) else data
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise serializers.ValidationError('Cards are a list such as ["As", "Td"].')
        try:
            cards = parse_cards("".join(names)[:100])
        except BadCards as error:
            raise serializers.ValidationError(str(error)) from None
        if len(cards) > MOST_HOLE_CARDS:
            message = f"No action has more than {MOST_HOLE_CARDS} cards (R31)."
            raise serializers.ValidationError(message)
        return cards


class _ActionFields(Serializer):
    """The fields of an action, exact or loose."""

    seat = seat_number(required=False, allow_null=True)
    to = AmountField(
        required=False, allow_null=True, help_text="For a bet or raise: the total for the round."
    )
    size = serializers.ChoiceField(SIZES, required=False, help_text="In place of `to`.")
    cards = CardsField(required=False, help_text="For `board` and `show`; `??` is unknown.")
    board = serializers.IntegerField(
        required=False, min_value=0, max_value=MAX_BOARDS - 1, help_text="Which board, from 0."
    )
    places = serializers.ListField(
        child=serializers.ListField(child=seat_number(), min_length=1, max_length=MAX_PLAYERS),
        required=False,
        max_length=MAX_PLAYERS,
        help_text="For `win` and `win_low`: seats from best to worst. Those together tie.",
    )
    place = serializers.IntegerField(
        required=False, min_value=0, max_value=MAX_PLAYERS, help_text="For those too: 0 is best."
    )
    ruling = flag("Let it stand although it breaks a rule. The hand is flagged.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["type"] in _WITH_AMOUNT and attrs.get("to") is None and "size" not in attrs:
            raise serializers.ValidationError({"to": "A bet or raise needs its total."}, "required")
        return attrs


class ActionInput(_ActionFields):
    number = serializers.IntegerField(
        min_value=0, max_value=MAX_NUMBER, help_text="The hand's `next_number`."
    )
    type = serializers.ChoiceField([*_EXACT, UNDO])

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("seat") and attrs["type"] not in (actions.BOARD, *actions.WINS, UNDO):
            raise serializers.ValidationError({"seat": "Say which seat acts."}, "required")
        return super().validate(attrs)


class LooseActionInput(_ActionFields):
    """With no `seat` it is the next player's. Those before a later seat fold or check."""

    type = serializers.ChoiceField(_LOOSE)


class _DealOptions(Serializer):
    button = seat_number(
        required=False, allow_null=True, help_text="At a dealt table, for the first hand only."
    )
    straddle = flag("The player left of the big blind straddles (R14).")
    bomb_pot = AmountField(required=False, help_text="Everyone's ante for a bomb pot (R30).")
    boards = serializers.IntegerField(
        required=False, min_value=1, max_value=2, help_text="For this hand; by default the table's."
    )
    highlight = flag("The hand stays out of the rates.")
    estimated = flag("Its stacks are estimates.")


def _loose_actions(help_text: str) -> LooseActionInput:
    options: dict[str, Any] = {"max_length": MAX_TAPS, "help_text": help_text}
    return LooseActionInput(many=True, required=False, **options)


class DealInput(_DealOptions):
    actions = _loose_actions("At a recorded table: the hand, or its start, at once.")


class TapInput(_ActionFields, _DealOptions):
    type = serializers.ChoiceField([*_LOOSE, UNDO, actions.DEAL, MISDEAL])


class TapsInput(Serializer):
    sender = TextField(max_length=64, help_text="A random name for this device's queue.")
    first = serializers.IntegerField(
        min_value=0, max_value=MAX_NUMBER, help_text="How many taps the sender made before these."
    )
    taps = TapInput(many=True, max_length=MAX_TAPS)  # type: ignore[call-arg]
    hand = serializers.UUIDField(
        required=False, allow_null=True, help_text="The hand that they saw."
    )
    number = serializers.IntegerField(
        required=False, allow_null=True, help_text="The `next_number` that they saw."
    )


class ShowInput(Serializer):
    cards = CardsField(required=False, help_text="Some of the caller's own; by default all.")


class ReasonInput(Serializer):
    reason = TextField(max_length=REASON_LENGTH)


class StackInput(Serializer):
    seat = seat_number()
    stack = AmountField()


class HandCorrectionInput(ReasonInput):
    actions = _loose_actions("The whole hand again, from after the posts.")
    stacks = StackInput(many=True, required=False, help_text="Starting stacks that were wrong.")
    highlight = flag("The hand stays out of the rates.")
    estimated = flag("Its stacks are estimates.")


def tap_of(given: dict[str, Any]) -> Tap:
    """Return the tap that a validated action stands for."""
    known = {name: given[name] for name in Tap._fields if given.get(name) is not None}
    return Tap(given["type"], **known)


def deal_of(given: dict[str, Any]) -> Deal:
    """Return the options of a validated deal."""
    return Deal(**{name: given[name] for name in Deal._fields if name in given})
