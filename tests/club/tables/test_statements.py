"""Each hand-written statement does what the ORM would do."""

from datetime import UTC, datetime
from uuid import UUID, uuid4

import pytest
from django.db import transaction

from club.hands.models import Hand
from club.tables import statements
from club.tables.models import ActionRow, Entrant, LiveHand, RowKind, Sitting
from club.tables.services.play import LockedHand
from tests.api.leagues.league import League
from tests.api.tables.tables import Table, answer


@pytest.fixture
def live(manager_api):
    """The second hand at the second of two tables."""
    for table in (Table(manager_api), Table(manager_api)):
        table.deal(button=1)
    table.fold_round()
    return LiveHand.objects.get(hand__public_id=table.deal()["id"])


def test_a_digest_finds_its_own_sitting(live):
    for sitting in Sitting.objects.all():
        found = statements.find_sitting_id(sitting.digest)
        assert (found, type(found)) == (sitting.pk, UUID)
    assert statements.find_sitting_id("' OR ''='") is None


def test_a_digest_finds_its_own_entrant(manager_api):
    settings = {"date": "2026-03-04", "play": "dealt"}
    event = League(manager_api).start(**settings)
    for player in ("Ann", "Bob"):
        answer(manager_api.post(f"{event.url}/entries", {"player": player}), 201)

    stored = Entrant.objects.values_list("digest", "pk", "event_id")
    assert [(digest, *statements.find_entrant(digest)) for digest, _, _ in stored] == list(stored)
    assert (len(stored), statements.find_entrant("' OR ''='")) == (2, None)


def test_updating_a_clock_changes_two_columns_of_one_hand(live):
    LiveHand.objects.update(bank_since=live.hand.started_at)
    expected = {hand["hand_id"]: hand for hand in LiveHand.objects.values()}

    for live.deadline in (datetime(2024, 3, 1, 20, 30, 15, 123456, UTC), None):
        expected[live.pk] |= {"deadline": live.deadline, "bank_since": None}
        statements.update_clock(live)

        assert {hand["hand_id"]: hand for hand in LiveHand.objects.values()} == expected
        assert LiveHand.objects.filter(pk=live.pk, deadline=live.deadline).exists()


def test_the_lock_reads_the_revision_that_the_cache_compares(live):
    with transaction.atomic():
        stored = statements.lock_table_and_hand(live.hand.public_id)
        assert statements.lock_table_and_hand(uuid4()) is None

    assert stored == LockedHand(live.table, live, live.hand).revision


def test_updating_a_log_changes_two_columns_of_one_hand(live):
    expected = {hand["id"]: hand for hand in Hand.objects.values()}
    expected[live.pk] |= {"log": "100% new;", "next_number": 9}
    live.hand.log, live.hand.next_number = "100% new;", 9

    statements.update_log(live.hand)

    assert {hand["id"]: hand for hand in Hand.objects.values()} == expected


def test_sittings_updated_together_each_get_their_own_stack(live):
    expected = {sitting["id"]: sitting for sitting in Sitting.objects.values()}
    changed = list(live.table.sittings.all()[:2])
    for sitting, stack in zip(changed, (0, 10**12), strict=True):
        sitting.stack = expected[sitting.pk]["stack"] = stack

    statements.update_stacks(changed)

    assert {sitting["id"]: sitting for sitting in Sitting.objects.values()} == expected


@pytest.mark.parametrize("has_member", [True, False])
def test_inserted_rows_equal_the_orms_in_every_column(live, manager, has_member):
    columns = {
        "live_id": live.pk,
        "kind": RowKind.VOID,
        "packed": "packed",
        "sent": "sent",
        "reason": "100% Eva's;",
        "member_id": manager.pk if has_member else None,
        "made_at": datetime(2024, 3, 1, 20, 30, 15, 123456, UTC),
    }
    ActionRow.objects.create(number=1, **columns)

    statements.insert_rows([ActionRow(number=number, **columns) for number in (2, 3)])

    # Filtering compares the values as they are stored. A new column fails the comparison.
    stored = ActionRow.objects.filter(**columns).order_by("number").values()
    assert list(stored) == [columns | {"number": number} for number in (1, 2, 3)]


@pytest.mark.django_db(transaction=True)
def test_the_statements_are_rolled_back_with_their_transaction(live):
    live.hand.next_number = 2
    with transaction.atomic():
        statements.update_log(live.hand)
        statements.insert_rows([ActionRow(live=live, number=1, made_at=live.hand.started_at)])
        assert live.rows.count() == 1
        transaction.set_rollback(True)

    assert (live.rows.count(), Hand.objects.get(pk=live.pk).next_number) == (0, 1)
