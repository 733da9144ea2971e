"""Finds the first hands of a search that only a few of the club's hands can pass."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Exists, OrderBy, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from club.hands.models import Hand


def first_of_few(
    few: Q, hands: QuerySet[Hand], ordering: Sequence[str], start: Any, count: int
) -> list[Hand]:
    """Return what `paging.first_of` would, by reading and sorting the `few`, such as the starred.

    Left to choose, a database goes through the club's hands in order until it has met enough.
    """
    if connection.vendor == "sqlite":
        # Any mention of the club would make it start from the club's hands.
        hands = Hand.objects.filter(few, Exists(hands.filter(pk=OuterRef("pk"))))
    field = ordering[0].lstrip("-")
    unindexed = OrderBy(Coalesce(field, field), descending=ordering[0].startswith("-"))
    return list(hands.order_by(unindexed, *ordering[1:])[:count])
