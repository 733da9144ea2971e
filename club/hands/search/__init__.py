"""One set of filters for the hand list, the API, exports and the statistics."""

from club.hands.search.form import Search
from club.hands.search.scope import CASH, TOURNAMENT, Scope, ScopeForm

__all__ = ["CASH", "TOURNAMENT", "Scope", "ScopeForm", "Search"]
