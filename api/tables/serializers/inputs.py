"""What the tables' routes take."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields

from api.base import Serializer
from api.fields import AmountField, TextField
from club.tables.access import UNDO
from club.tables.models import Kind, Mode, Showdown
from club.tables.services.corrections import REASON_LENGTH
from club.tables.services.deals import Deal
from club.tables.services.tables import MAX_CLOCK, MAX_RAISES
from club.tables.services.taps import MAX_TAPS
from poker.cards.deck import BadCards, Cards, parse_cards
from poker.engine import actions
from poker.engine.rules import BETTING_STRUCTURES, HOUSE_RULES, MAX_BOARDS, MAX_PLAYERS, MIN_PLAYERS
from poker.table.scorekeeping import CLOSE_ROUND, SIZES, Tap

MAX_NUMBER = 2**31 - 1
_WITH_AMOUNT = (actions.BET, actions.RAISE, actions.BET_OR_RAISE)
_EXACT = (
    *(actions.FOLD, actions.CHECK, actions.CALL, actions.BET, actions.RAISE),
    *(actions.SHOW, actions.MUCK, actions.RUN_TWICE, actions.RUN_ONCE, actions.BOARD, actions.WIN),
)
_LOOSE = (*_EXACT, actions.CHECK_OR_CALL, actions.BET_OR_RAISE, CLOSE_ROUND)


def _seat(**options: Any) -> fields.IntegerField:
    return fields.IntegerField(min_value=1, max_value=MAX_PLAYERS, **options)


def _flag(help_text: str) -> fields.BooleanField:
    return fields.BooleanField(required=False, help_text=help_text)


@extend_schema_field({"type": "array", "items": {"type": "string"}, "maxItems": 5})
class CardsField(fields.Field[Cards, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Cards:
        names = [data] if isinstance(data, str) else data
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise fields.ValidationError('Cards are a list such as ["As", "Td"].')
        try:
            cards = parse_cards("".join(names)[:100])
        except BadCards as error:
            raise fields.ValidationError(str(error)) from None
        if len(cards) > 5:
            raise fields.ValidationError("No action has more than five cards.")
        return cards


class TableInput(Serializer):
    name = TextField()
    mode = fields.ChoiceField(Mode.values, help_text="Who deals: the server, or real hands.")
    kind = fields.ChoiceField(Kind.values, required=False)
    betting = fields.ChoiceField(BETTING_STRUCTURES, required=False)
    currency = TextField(required=False, help_text="By default the club's.")
    size = fields.IntegerField(required=False, min_value=MIN_PLAYERS, max_value=MAX_PLAYERS)
    small_blind = AmountField(required=False, help_text="By default half the big blind, or 5.")
    big_blind = AmountField(required=False, help_text="By default twice the small blind.")
    ante = AmountField(required=False, help_text="From everyone (R12).")
    big_blind_ante = AmountField(required=False, help_text="One for the table (R13).")
    stack = AmountField(required=False, help_text="The usual buy-in. By default 625.")
    chip = AmountField(required=False, help_text="The smallest: 5, or what the stakes need (R18).")
    max_raises = fields.IntegerField(
        required=False, min_value=1, max_value=MAX_RAISES, help_text="In a fixed-limit round (R7)."
    )
    straddle = _flag("Whether one is allowed (R14).")
    run_twice = _flag("Whether an all-in may be run twice (R29).")
    dead_button = _flag("A tournament has it anyway (R24).")
    new_players_post = _flag("On by default (R26).")
    house_rules = fields.ListField(
        child=fields.ChoiceField(HOUSE_RULES), required=False, max_length=len(HOUSE_RULES)
    )
    showdown = fields.ChoiceField(Showdown.values, required=False)
    clock = fields.IntegerField(
        required=False, min_value=0, max_value=MAX_CLOCK, help_text="Seconds a turn; 0 for none."
    )
    tokens_deal = _flag("Whether a seat token may ask for the next hand.")
    highlight = _flag("Its hands stay out of the rates.")
    estimated = _flag("Its stacks are estimates.")
    night = fields.UUIDField(
        required=False, allow_null=True, help_text="By default, each hand's is when it is dealt."
    )


class TableChangeInput(TableInput):
    is_closed = _flag("Closing cashes everyone out.")


class SeatInput(Serializer):
    seat = _seat()
    player = TextField(required=False, help_text="Leave it out to sit down yourself.")
    stack = AmountField(required=False, help_text="By default the table's.")
    waits_for_big_blind = _flag("Wait for the big blind rather than post (R26).")


class SeatChangeInput(Serializer):
    is_away = _flag("Sit out, or return.")
    waits_for_big_blind = _flag("Wait for the big blind rather than post (R25).")
    straddles = _flag("Straddle whenever the table allows it (R14).")


class RebuyInput(Serializer):
    amount = AmountField(required=False, help_text="By default the table's stack.")


class RecountInput(Serializer):
    stack = AmountField()


class _Move(Serializer):
    """The fields of an action, exact or loose."""

    seat = _seat(required=False, allow_null=True)
    to = AmountField(
        required=False, allow_null=True, help_text="For a bet or raise: the total for the round."
    )
    size = fields.ChoiceField(SIZES, required=False, help_text="In place of `to`.")
    cards = CardsField(required=False, help_text="For `board` and `show`; `??` is unknown.")
    board = fields.IntegerField(
        required=False, min_value=0, max_value=MAX_BOARDS - 1, help_text="Which board, from 0."
    )
    places = fields.ListField(
        child=fields.ListField(child=_seat(), min_length=1, max_length=MAX_PLAYERS),
        required=False,
        max_length=MAX_PLAYERS,
        help_text="For `win`: seats from best to worst. Those listed together tie.",
    )
    place = fields.IntegerField(
        required=False, min_value=0, max_value=MAX_PLAYERS, help_text="For `win`: 0 is best."
    )
    ruling = _flag("Let it stand although it breaks a rule. The hand is flagged.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["type"] in _WITH_AMOUNT and attrs.get("to") is None and "size" not in attrs:
            raise fields.ValidationError({"to": "A bet or raise needs its total."}, "required")
        return attrs


class ActionInput(_Move):
    number = fields.IntegerField(
        min_value=0, max_value=MAX_NUMBER, help_text="The hand's `next_number`."
    )
    type = fields.ChoiceField([*_EXACT, UNDO])

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("seat") and attrs["type"] not in (actions.BOARD, actions.WIN, UNDO):
            raise fields.ValidationError({"seat": "Say which seat acts."}, "required")
        return super().validate(attrs)


class LooseActionInput(_Move):
    """With no `seat` it is the next player's. Those before a later seat fold or check."""

    type = fields.ChoiceField(_LOOSE)


class _DealOptions(Serializer):
    button = _seat(
        required=False, allow_null=True, help_text="At a dealt table, for the first hand only."
    )
    straddle = _flag("The player left of the big blind straddles (R14).")
    bomb_pot = AmountField(required=False, help_text="Everyone's ante for a bomb pot (R30).")
    highlight = _flag("The hand stays out of the rates.")
    estimated = _flag("Its stacks are estimates.")


def _loose_actions(help_text: str) -> LooseActionInput:
    options: dict[str, Any] = {"max_length": MAX_TAPS, "help_text": help_text}
    return LooseActionInput(many=True, required=False, **options)


class DealInput(_DealOptions):
    actions = _loose_actions("At a recorded table: the hand, or its start, at once.")


class TapInput(_Move, _DealOptions):
    type = fields.ChoiceField([*_LOOSE, UNDO, actions.DEAL])


class TapsInput(Serializer):
    sender = TextField(max_length=64, help_text="A random name for this device's queue.")
    first = fields.IntegerField(
        min_value=0, max_value=MAX_NUMBER, help_text="How many taps the sender made before these."
    )
    taps = TapInput(many=True, max_length=MAX_TAPS)  # type: ignore[call-arg]
    hand = fields.UUIDField(required=False, allow_null=True, help_text="The hand that they saw.")
    number = fields.IntegerField(
        required=False, allow_null=True, help_text="The `next_number` that they saw."
    )


class ReasonInput(Serializer):
    reason = TextField(max_length=REASON_LENGTH)


class StackInput(Serializer):
    seat = _seat()
    stack = AmountField()


class HandCorrectionInput(ReasonInput):
    actions = _loose_actions("The whole hand again, from after the posts.")
    stacks = StackInput(many=True, required=False, help_text="Starting stacks that were wrong.")
    highlight = _flag("The hand stays out of the rates.")
    estimated = _flag("Its stacks are estimates.")


def tap_of(given: dict[str, Any]) -> Tap:
    known = {name: given[name] for name in Tap._fields if given.get(name) is not None}
    return Tap(given["type"], **known)


def deal_of(given: dict[str, Any]) -> Deal:
    return Deal(**{name: given[name] for name in Deal._fields if name in given})
