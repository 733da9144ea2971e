from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.stats import outputs, shapes
from api.stats.parameters import parameters_of
from club.members.selectors import get_club
from club.stats import selectors
from club.stats.filters import Filters

FILTERS = parameters_of(Filters.filters())


def each_as(build: Callable[[Any], Any]) -> Callable[..., Any]:
    """Stands in for a serializer, where the rows are built by a function."""

    def shape(rows: Sequence[Any], **_: Any) -> SimpleNamespace:
        return SimpleNamespace(data=[build(row) for row in rows])

    return shape


class ClubStats(ApiView):
    @paged(shapes.StatLine, parameters=FILTERS, summary="List the players' statistics")
    def get(self, request: Request, slug: str) -> Response:
        """A row for each player, currency and kind: cash first, and the best net first."""
        club = get_club(request.user, slug)
        lines = selectors.lines(club, Filters(request.query_params, club=club).scope)
        return self.page(lines, each_as(outputs.line_json))
