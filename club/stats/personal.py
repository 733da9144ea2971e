"""The personal data in statistics."""

from typing import Any
from uuid import UUID

from club.common.personal import Columns, declare, takeout_section
from club.hands.search import Scope
from club.members.models import Club
from club.stats.models import Total
from club.stats.selectors.summed import lines
from poker.engine.amounts import to_number

declare({Total: Columns(impersonal=["currency"])})


@takeout_section
def totals(club: Club, ids: list[UUID]) -> list[dict[str, Any]]:
    return [
        {"currency": currency, "kind": kind, "hands": sums.of["hands"]}
        | {"net": to_number(sums.of["net"])}
        for player, currency, kind, sums in lines(club, Scope())
        if player.id in ids
    ]
