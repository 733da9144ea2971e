"""The serializer fields that every area of the API shares."""

from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from club.common.text import NAME_LENGTH
from poker.engine.amounts import BadAmount, chips, parse_amount, to_number


@extend_schema_field({"type": "number"})
class AmountField(serializers.Field[int, Any, int | Decimal, Any]):
    """An amount of chips, which is an exact number in JSON and hundredths in Python."""

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        self.signed = signed
        super().__init__(**kwargs)

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, bool) or not isinstance(data, int | Decimal | str):
            raise serializers.ValidationError("An amount is a number, such as 25 or 0.05.")
        try:
            # Query strings and forms have only text.
            amount = parse_amount(data) if isinstance(data, str) else chips(data)
        except BadAmount as error:
            raise serializers.ValidationError(str(error)) from None
        if amount < 0 and not self.signed:
            raise serializers.ValidationError("This amount cannot be negative.")
        return amount

    def to_representation(self, value: int) -> int | Decimal:
        return to_number(value)


class TextField(serializers.CharField):
    """A string of bounded length. As any CharField, it refuses NUL and lone surrogates."""

    def __init__(self, *, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)
