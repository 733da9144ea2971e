"""What this app announces about an event, inside the transaction that changes it."""

from dataclasses import dataclass

from club.leagues.models import Event


@dataclass(frozen=True)
class TournamentChanged:
    """A stored tournament's log, set-up, clock or status changed, so its tables must follow."""

    event: Event
