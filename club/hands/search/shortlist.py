"""Finds the first hands of a search by cards, by trying only those that the index lists.

The index only proposes. Every hand must still pass the search's own conditions, so the index
decides how soon an answer comes, and never what a caller may see.
"""

import heapq
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from operator import itemgetter
from typing import Any, Final, NamedTuple, TypeAlias
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from club.common.transactions import snapshot
from club.hands.models import Hand, IndexedCards, Night
from club.hands.models.card_index import BY_DAY, BY_POT, POT, SEAT, digest_of, masks_of

_MOST_HELD: Final = 2_000
"""With more ids than this in hand at once, reading the hands in order is usually quicker."""
_BATCH: Final = 500
_TRUE: Final = re.compile(bytes([True]))
_FIRST_ROWS: Final = 128
_MOST_ROWS: Final = 1_024

_Row: TypeAlias = tuple[Any, bytes, bytes, bytes]
"""A row's first day or pot, and its numbers, seats and pots."""


class _TooMany(Exception):
    """The shortlist is no longer short, so the search is left to the database."""


class _Order(NamedTuple):
    """An order of hands, and the two columns between which a row of the index has its hands."""

    field: str
    is_descending: bool
    first: str
    last: str

    def as_in_rows(self, value: Any) -> Any:
        """Return a hand's time or pot, or a cursor's text of one, as those columns hold it."""
        if self.field == "pot":
            return int(value)
        return datetime.fromisoformat(str(value)).astimezone(UTC).date()

    def precedes(self, value: Any, bound: Any) -> bool:
        return bool(value > bound if self.is_descending else value < bound)


_ORDERS: Final = {
    "-started_at": _Order("started_at", True, "day", "day"),
    "started_at": _Order("started_at", False, "day", "day"),
    "-pot": _Order("pot", True, "greatest_pot", "least_pot"),
    "pot": _Order("pot", False, "least_pot", "greatest_pot"),
}


class Shortlist:
    """The hands that hold one of the `numbers`, in these `owners`' `rows` of the index.

    If `players` has any ids, one of those players must hold it.

    The hands of the `unindexed` nights are all on it. After trying `most` hands it gives up, and
    leaves the search to the database, which may have an index for another of its filters.
    """

    def __init__(
        self,
        rows: QuerySet[IndexedCards],
        numbers: Sequence[int],
        unindexed: QuerySet[Night],
        *,
        owners: Collection[UUID],
        players: Collection[UUID],
        most: int,
    ) -> None:
        first, second, third = (F(name).bitand(mask) for name, mask in masks_of(numbers).items())
        self._rows = rows.alias(common=first.bitor(second).bitor(third)).filter(common__gt=0)
        self._is_wanted = bytes(number in numbers for number in range(256))
        self._owners = owners
        self._digests = set(map(digest_of, players))
        self._unindexed = Hand.objects.filter(night__in=unindexed).values_list("pk", flat=True)
        self._most = most

    def first_of(
        self, hands: QuerySet[Hand], ordering: Sequence[str], start: Any, count: int
    ) -> list[Hand]:
        """Return what `paging.first_of` would."""
        # Or a night that is indexed between two of the queries would be in neither.
        with snapshot():
            with suppress(_TooMany):
                found = self._first_ids(hands, _ORDERS[ordering[0]], start, count)
                hands = Hand.objects.filter(pk__in=found)
            return list(hands.order_by(*ordering)[:count])

    def _first_ids(self, hands: QuerySet[Hand], order: _Order, start: Any, count: int) -> list[int]:
        """Try the listed hands in batches, until none that is still to come can be earlier."""
        listing = self._by_pot if order.field == "pot" else self._by_day
        ids = set(self._unindexed[: _MOST_HELD + 1])
        if len(ids) > _MOST_HELD:
            raise _TooMany
        best: list[tuple[Any, int]] = []
        tried, batch, reached = 0, len(ids) + count, None

        def is_certain(bound: Any) -> bool:
            return len(best) == count and order.precedes(order.as_in_rows(best[-1][0]), bound)

        for bound, listed in listing(order, None if start is None else order.as_in_rows(start)):
            if bound != reached and (len(ids) >= batch or is_certain(bound)):
                best = _first(best + _passing(hands, ids, order.field), order, count)
                tried, batch, ids = tried + len(ids), min(4 * batch, _BATCH), set()
                if is_certain(bound):
                    break
            ids |= listed
            reached = bound
            if len(ids) > _MOST_HELD or tried + len(ids) > self._most:
                raise _TooMany
        return [pk for _, pk in _first(best + _passing(hands, ids, order.field), order, count)]

    def _by_day(self, order: _Order, start: Any) -> Iterator[tuple[date, set[int]]]:
        """Yield in order each row's day, with its wanted hands."""
        for day, numbers, seats, _ in self._in_order(BY_DAY, order, start):
            yield day, {hand_id for _, hand_id in self._wanted(numbers, seats)}

    def _by_pot(self, order: _Order, start: Any) -> Iterator[tuple[int, set[int]]]:
        """Yield in order each wanted hand with its pot, as soon as no unread row can beat that."""
        sign = -1 if order.is_descending else 1
        waiting: list[tuple[int, int]] = []
        for bound, numbers, seats, pots in self._in_order(BY_POT, order, start):
            while waiting and waiting[0][0] <= sign * bound:
                signed_pot, hand_id = heapq.heappop(waiting)
                yield sign * signed_pot, {hand_id}
            for at, hand_id in self._wanted(numbers, seats):
                (pot,) = POT.unpack_from(pots, at * POT.size)
                if start is None or not order.precedes(pot, start):
                    heapq.heappush(waiting, (sign * pot, hand_id))
            if len(waiting) > _MOST_HELD:
                raise _TooMany
        for signed_pot, hand_id in sorted(waiting):
            yield sign * signed_pot, {hand_id}

    def _in_order(self, kind: Q, order: _Order, start: Any) -> Iterator[_Row]:
        rows = self._rows.filter(kind)
        if start is not None:
            lookup = f"{order.last}__{'lte' if order.is_descending else 'gte'}"
            rows = rows.filter(**{lookup: start})
        # The database keeps each owner's rows in order, and would have to sort those of two.
        by_owner = [_read(rows.filter(owner=owner), order) for owner in self._owners]
        return iter(heapq.merge(*by_owner, key=itemgetter(0), reverse=order.is_descending))

    def _wanted(self, numbers: bytes, seats: bytes) -> Iterator[tuple[int, int]]:
        """Yield the index and the hand's id of each of a row's holdings that is wanted."""
        for wanted in _TRUE.finditer(numbers.translate(self._is_wanted)):
            hand_id, digest = SEAT.unpack_from(seats, wanted.start() * SEAT.size)
            if not self._digests or digest in self._digests:
                yield wanted.start(), hand_id


def _first(found: list[tuple[Any, int]], order: _Order, count: int) -> list[tuple[Any, int]]:
    return sorted(set(found), reverse=order.is_descending)[:count]


def _passing(hands: QuerySet[Hand], ids: Collection[int], field: str) -> list[tuple[Any, int]]:
    """Return the field's value and the id of each of these hands that passes the search."""
    if not ids:
        return []
    # Given a filter, a database may go through the club's hands or a player's, and not the ids.
    passes = Exists(hands.filter(pk=OuterRef("pk")))
    tried = Hand.objects.filter(pk__in=ids).values_list(field, "pk", passes)
    return [(value, pk) for value, pk, has_passed in tried if has_passed]


def _read(rows: QuerySet[IndexedCards], order: _Order) -> Iterator[_Row]:
    """Yield the rows in order, fetching few at first, since few may be enough."""
    ordering = [f"-{name}" if order.is_descending else name for name in (order.first, "pk")]
    start, size = 0, _FIRST_ROWS
    while True:
        chosen = rows.order_by(*ordering).values("pk")[start : start + size]
        next_rows = IndexedCards.objects.filter(pk__in=chosen).order_by(*ordering)
        read = next_rows.values_list(order.first, "numbers", "seats", "pots")
        yield from read
        if len(read) < size:
            return
        start, size = start + size, min(4 * size, _MOST_ROWS)
