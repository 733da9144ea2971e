"""What the tables' routes share."""

from api.authentication import accept_tokens
from api.base import ApiView
from club.tables.access import SEAT_TOKEN_PREFIX, Caller, token_holder

accept_tokens(SEAT_TOKEN_PREFIX, token_holder)


class TableView(ApiView):
    @property
    def caller(self) -> Caller:
        return Caller.of(self.request.user, self.request.auth)
