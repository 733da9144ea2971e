"""What the tables' routes share."""

from collections.abc import Sequence
from typing import Any

from api.authentication import accept_tokens
from api.base import ApiView
from club.tables.access import SEAT_TOKEN_PREFIX, Caller, token_holder

accept_tokens(SEAT_TOKEN_PREFIX, token_holder)


class TableView(ApiView):
    @property
    def caller(self) -> Caller:
        return Caller.of(self.request.user, self.request.auth)


class Presented:
    """In place of a serializer, for a page whose rows are in their final form."""

    def __init__(self, rows: Sequence[dict[str, Any]], **_: Any) -> None:
        self.data = rows
