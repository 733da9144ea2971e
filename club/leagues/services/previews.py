"""Makes a change only if it has the effect that a manager saw in its preview."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction

from club.leagues.services.corrections import Effect


class Attempt(NamedTuple):
    """A change that was kept or rolled back. Its `fingerprint` confirms it next time."""

    effect: Effect
    fingerprint: str
    is_kept: bool


@transaction.atomic
def keep_if_confirmed(change: Callable[[], Effect], *, confirmed: str | None) -> Attempt:
    """Call a service, and roll it back unless its effect has the `confirmed` fingerprint.

    So a second tap, or another manager's change in the meantime, leads to a new preview.
    """
    effect = change()
    shown = repr((effect.summary, sorted(map(repr, effect.moves))))
    fingerprint = hashlib.sha256(shown.encode()).hexdigest()
    if fingerprint != confirmed:
        transaction.set_rollback(True)
    return Attempt(effect, fingerprint, is_kept=fingerprint == confirmed)
