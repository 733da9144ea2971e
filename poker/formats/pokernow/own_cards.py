"""Works out whose cards a PokerNow log means by `Your hand is`, which it never says."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from poker.cards.deck import UNKNOWN
from poker.engine.actions import DEAL, Action
from poker.history.record import HandRecord

T = TypeVar("T")


def with_own_cards(items: Iterator[HandRecord | T]) -> Iterator[HandRecord | T]:
    """Yield one file's items, with its own cards seated if the file shows whose they are."""
    for item in items:
        if isinstance(item, HandRecord) and item.source.unplaced_cards:
            rest = [item, *items]
            ids = exporter_ids([each for each in rest if isinstance(each, HandRecord)])
            for each in rest:
                yield place_own_cards(each, ids) if isinstance(each, HandRecord) else each
        else:
            yield item


def exporter_ids(records: Iterable[HandRecord]) -> set[str]:
    """Return the site ids of whoever showed the cards that one file calls its own.

    A card is dealt once, so whoever shows one of them holds them. Someone who left and came back
    may have several ids.
    """
    proved: set[str] = set()
    disproved: set[str] = set()
    for record in records:
        if own := set(record.source.unplaced_cards):
            shown = record.shown_cards()
            for seat in record.seats:
                if cards := set(shown.get(seat.number, ())) - {UNKNOWN}:
                    (proved if cards <= own else disproved).add(seat.site_id)
    return proved - disproved


def place_own_cards(record: HandRecord, site_ids: Container[str]) -> HandRecord:
    """Return the hand with its unplaced cards dealt to the one seat with such an id."""
    source = record.source
    seats = [seat.number for seat in record.seats if seat.site_id in site_ids]
    if len(seats) != 1 or not source.unplaced_cards:
        return record
    return replace(
        record,
        actions=[Action(DEAL, seats[0], cards=source.unplaced_cards), *record.actions],
        source=replace(
            source, hero=seats[0], unplaced_cards=(), lines=[source.line, *source.lines]
        ),
    )
