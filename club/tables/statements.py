"""The few SQL statements that actions run most, written out by hand.

The ORM takes longer to build one of these than the database takes to run it. Everything else,
deals and settlements included, uses the ORM. The tests compare each statement with its ORM twin.
"""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from club.hands.models import Hand
from club.tables.models import ActionRow, LiveHand, Sitting


class Revision(NamedTuple):
    """The stored values of which at least one changes whenever a hand or its table does."""

    hand_pk: int
    table_version: int
    status: str
    next_number: int
    log: str


def find_sitting_id(token_digest: str) -> UUID | None:
    """Return the id of the sitting whose seat token has this digest."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT id FROM tables_sitting WHERE digest = %s", [token_digest])
        row = cursor.fetchone()
    return _as_id(row[0]) if row else None


def find_entrant(token_digest: str) -> tuple[UUID, UUID] | None:
    """Return the ids of the entrant whose token has this digest, and of their event."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT id, event_id FROM tables_entrant WHERE digest = %s", [token_digest])
        row = cursor.fetchone()
    return (_as_id(row[0]), _as_id(row[1])) if row else None


def _as_id(stored: UUID | bytes) -> UUID:
    # SQLite stores an id as its 16 bytes.
    return stored if isinstance(stored, UUID) else UUID(bytes=stored)


def lock_table_and_hand(hand_id: UUID) -> Revision | None:
    """Lock a hand's table and then the hand. Return None if no table here played such a hand."""
    sql = """
        SELECT hand.id, its_table.version, hand.status, hand.next_number, hand.log
        FROM tables_table AS its_table
        JOIN tables_livehand AS live ON live.table_id = its_table.id
        JOIN hands_hand AS hand ON hand.id = live.hand_id
        WHERE hand.public_id = %s
    """
    with connection.cursor() as cursor:
        # On SQLite the transaction itself is the lock.
        if connection.vendor == "postgresql":
            sql += "FOR NO KEY UPDATE OF its_table, live, hand"
        cursor.execute(sql, [hand_id])
        row = cursor.fetchone()
    return Revision(*row) if row else None


def update_log(hand: Hand) -> None:
    """Store a hand's `log` and `next_number`."""
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE hands_hand SET log = %s, next_number = %s WHERE id = %s",
            [hand.log, hand.next_number, hand.pk],
        )


def update_clock(live: LiveHand) -> None:
    """Store the `deadline` of a new turn, which has used no time bank."""
    deadline = LiveHand._meta.get_field("deadline").get_db_prep_value(live.deadline, connection)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE tables_livehand SET deadline = %s, bank_since = NULL WHERE hand_id = %s",
            [deadline, live.pk],
        )


def insert_rows(rows: Sequence[ActionRow]) -> None:
    """Store new rows of a hand's log."""
    sql = """
        INSERT INTO tables_actionrow
            (live_id, number, kind, packed, sent, reason, member_id, made_at)
        VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
    """
    made_at_field = ActionRow._meta.get_field("made_at")
    with connection.cursor() as cursor:
        for row in rows:
            what = [row.kind, row.packed, row.sent, row.reason]
            made_at = made_at_field.get_db_prep_value(row.made_at, connection)
            cursor.execute(sql, [row.live_id, row.number, *what, row.member_id, made_at])


def update_stacks(sittings: Sequence[Sitting]) -> None:
    """Store each sitting's `stack`, as the last action of a hand does."""
    with connection.cursor() as cursor:
        for sitting in sittings:
            cursor.execute(
                "UPDATE tables_sitting SET stack = %s WHERE id = %s", [sitting.stack, sitting.pk]
            )
