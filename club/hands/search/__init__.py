"""One set of filters for the hand list, the API, exports and the statistics."""

from club.hands.search.form import Search
from club.hands.search.scope import Scope, ScopeForm

__all__ = ["Scope", "ScopeForm", "Search"]
