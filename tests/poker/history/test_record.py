"""A record's copies lose only what they are meant to."""

from dataclasses import fields, replace
from datetime import UTC, datetime

from poker.history.record import BuyIn, Claim, Source
from tests.poker.play import record


def test_a_retold_record_keeps_every_other_field():
    source = Source(
        *("Site", "7", True, datetime(2025, 3, 1, tzinfo=UTC), "Table", 6, "EUR", "9", 2, True),
        *({1: 3}, (4, 5), 12, [13, 14], 8, BuyIn(10), True, "identity", {1: 4}),
    )
    told = replace(record("p3 f, p1 f"), source=source, claim=Claim(), game="Razz", cut_off="Cut.")
    # A field that is added later must get a value here, and so a line in `retold`.
    assert all(getattr(source, each.name) != each.default for each in fields(source))
    assert all(getattr(told, each.name) for each in fields(told) if each.name != "misdeal")

    assert told.retold([], 1) == replace(
        told, actions=[], misdeal=1, source=replace(source, lines=(), unplaced_cards=())
    )
