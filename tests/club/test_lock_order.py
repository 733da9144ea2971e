"""Writes take their locks in the order of `club/tables/services/locking.py`, or could deadlock."""

import re

import pytest
from django.db import connection

from club.common.caller import Caller
from club.common.free_text import TextKind
from club.common.roles import Role
from club.hands.models import Failure, Import
from club.hands.services.imports import retry
from club.members.services.clubs import change_role, remove_member
from club.personal.selectors.texts import ClubText
from club.personal.services.anonymising import anonymise
from club.personal.services.texts import edit_text
from tests.api.tables.tables import Table, answer

pytestmark = pytest.mark.usefixtures("postgresql_url")

LOCKS = {
    "results": r"pg_\w*advisory_xact_lock",
    "table": r'FROM "?tables_table\b.*FOR NO KEY UPDATE|UPDATE "tables_(table|sitting)"',
    "hand": r'FOR NO KEY UPDATE OF .*hand|UPDATE "hands_hand"',
    "failure": r'DELETE FROM "hands_failure"',
    "club": r'FROM "members_club".*FOR NO KEY UPDATE',
}


def locks_taken_by(write):
    """Return the kinds of lock that a write takes, in the order in which it first takes each."""
    statements = []

    def note(execute, sql, *args):
        statements.append(" ".join(sql.split()))
        return execute(sql, *args)

    with connection.execute_wrapper(note):
        write()
    taken = [name for sql in statements for name, lock in LOCKS.items() if re.search(lock, sql)]
    return list(dict.fromkeys(taken))


@pytest.fixture
def as_manager(manager, scorekeeper_api):
    """A manager, while a scorekeeper's guests play a hand."""
    Table(scorekeeper_api, name="Ann's kitchen").deal()
    return Caller(user=manager.user)


def test_demoting_a_host_locks_the_tables_before_the_club(as_manager, scorekeeper):
    taken = locks_taken_by(lambda: change_role(as_manager, member=scorekeeper, role=Role.MEMBER))

    assert taken == ["table", "club"]


def test_removing_a_host_locks_the_tables_before_the_club(as_manager, scorekeeper):
    taken = locks_taken_by(lambda: remove_member(as_manager, member=scorekeeper))

    assert taken == ["table", "club"]


def test_editing_a_tables_name_locks_the_table_before_its_hands(as_manager, club):
    name = ClubText(TextKind.TABLE, "Ann's kitchen")

    taken = locks_taken_by(lambda: edit_text(as_manager, club=club, id=name.id, text="Kitchen"))

    assert taken == ["results", "table", "hand", "club"]


def test_anonymising_locks_a_table_that_it_renames_before_its_hands(as_manager, club):
    ann = club.players.get(name="Ann")

    taken = locks_taken_by(lambda: anonymise(as_manager, player=ann, name="Ann"))

    assert taken == ["results", "table", "hand", "club"]


def test_a_tap_that_may_follow_a_hands_end_takes_the_results_lock_first(scorekeeper_api):
    table = Table(
        scorekeeper_api, (100, 100), mode="recorded", variant="omaha-hi-lo", betting="no-limit"
    )
    table.deal(button=1)
    table.play("raise 100, call, board As2s3d, board 9c, board Kh")
    body = {"sender": "phone", "first": 0, "taps": [{"type": "win", "places": [[1]]}]}

    taken = locks_taken_by(lambda: answer(table.api.post(f"{table.url}/taps", body)))

    assert taken[:3] == ["results", "table", "hand"]


def test_retrying_an_import_takes_the_results_lock_before_its_failure(manager, club):
    upload = Import.objects.create(club=club, member=manager, name="stuck")
    failure = Failure.objects.create(club=club, upload=upload)

    taken = locks_taken_by(lambda: retry(caller=Caller(user=manager.user), failure=failure))

    assert taken[:2] == ["results", "failure"]
