"""Lets an app add a panel to a page of an app below it, such as the club's home page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from club.common.caller import Caller

T = TypeVar("T")


@dataclass(frozen=True)
class Panel:
    """One app's part of a page. Its template also gets `club` and `member`."""

    template: str
    context: Mapping[str, Any]
    order: int
    column: str = "main"
    """Where it goes: `lead`, above all else, `main` or `aside`."""
    figures: Mapping[str, int] = field(default_factory=dict)
    """Counts for the page's banner, by label."""


class Panels(Generic[T]):
    """The functions that make the panels of one page, from the club that it is about."""

    def __init__(self) -> None:
        self._makers: list[Callable[[Caller, T], Panel | None]] = []

    def add(self, make: Callable[[Caller, T], Panel | None]) -> Callable[[Caller, T], Panel | None]:
        """Register the decorated function, which returns None when it has nothing to show."""
        self._makers.append(make)
        return make

    def shown_to(self, caller: Caller, subject: T) -> list[Panel]:
        """Return the panels that this caller gets, in the page's order."""
        panels = [panel for make in self._makers if (panel := make(caller, subject))]
        return sorted(panels, key=lambda panel: panel.order)
