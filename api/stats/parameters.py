"""The filters of searches and statistics, as parameters of the OpenAPI document."""

from drf_spectacular.utils import OpenApiParameter

from club.hands.search import ScopeFilters, Search


def parameters_of(filters: type[ScopeFilters]) -> list[OpenApiParameter]:
    return [
        OpenApiParameter(name, dict(each.schema), description=each.description)
        for name, each in filters.base_filters.items()
    ]


SEARCH = parameters_of(Search)
