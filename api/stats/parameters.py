"""The filters of searches and statistics, as parameters of the OpenAPI document."""

from collections.abc import Mapping
from typing import cast

from drf_spectacular.utils import OpenApiParameter

from club.hands.search import ScopeFilters, Search
from club.hands.search.filters import QueryFilter


def parameters_of(filters: type[ScopeFilters]) -> list[OpenApiParameter]:
    declared = cast("Mapping[str, QueryFilter]", filters.base_filters)
    return [
        OpenApiParameter(name, dict(each.schema), description=each.description)
        for name, each in declared.items()
    ]


SEARCH = parameters_of(Search)
