"""Makes a change only if it has the effect that a manager saw in its preview."""

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction

from club.leagues.models import Correction
from club.leagues.services.unit_of_work import StandingMove


class Effect(NamedTuple):
    """What a change did, or in a preview would do. `correction` is None unless one was logged."""

    correction: Correction | None
    summary: list[str]
    moves: list[StandingMove]
    dropped: Sequence[Correction] = ()
    """The corrections whose results a reopening takes away."""

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.moves, self.summary, [each.pk for each in self.dropped])


def fingerprint_of(moves: Sequence[StandingMove], *shown: object) -> str:
    """Return a digest of all that a preview shows, with which the manager then confirms it."""
    return hashlib.sha256(repr((sorted(map(repr, moves)), shown)).encode()).hexdigest()


def if_confirmed(change: Callable[[], Effect]) -> Callable[[str], Effect]:
    """Wrap a short write so that it is rolled back unless its effect has the given fingerprint.

    So a second tap, or another manager's change in the meantime, leads to a new preview.
    """

    @transaction.atomic
    def attempt(confirmed: str) -> Effect:
        effect = change()
        if effect.fingerprint != confirmed:
            transaction.set_rollback(True)
        return effect

    return attempt
