"""Rows that are inserted as plain tuples are stored as the ORM would store them."""

from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, OperationalError, transaction

from club.hands.importing.bulk import insert_rows
from club.hands.models import Hand, HandPlayer
from club.hands.rows import SeatRow
from tests.club.hands.histories import anonymous, steal
from tests.club.hands.store import upload


def test_an_imported_hand_is_found_by_its_ids_its_time_and_its_json(manager, club):
    upload(manager, anonymous("Ann"))
    hand = Hand.objects.get()

    found = Hand.objects.filter(
        public_id=hand.public_id,
        club=club,
        started_at=datetime(2026, 3, 6, 20, 1, tzinfo=UTC),
        labels={"2": "b2b2b2b2", "3": "c3c3c3c3"},
        places__isnull=True,
    )

    assert list(found) == [hand]


def test_a_row_that_the_database_refuses_is_not_taken_for_an_outage(manager):
    upload(manager, steal(1))
    again = HandPlayer.objects.values_list(*SeatRow._fields)

    with pytest.raises(DatabaseError) as refusal, transaction.atomic():
        insert_rows(HandPlayer, SeatRow._fields, list(again))

    assert not isinstance(refusal.value, OperationalError)
