"""One set of filters for the hand list, the API, exports and the statistics."""

from club.hands.search.hands import Search
from club.hands.search.scope import Scope, ScopeFilters

__all__ = ["Scope", "ScopeFilters", "Search"]
