"""Builds a club of 40 that plays 300 hands a night: a few are imported, and SQL repeats them."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import timedelta
from random import Random
from typing import Any, Final

from burncard.demo.games import FIRST_NIGHT, play_night
from poker.history.record import HandRecord

PLAYERS: Final = [f"Player {number}" for number in range(1, 41)]
PER_NIGHT: Final = 300
TAG: Final = "Bluff"
_TABLES: Final = 5
_PLAYED_NIGHTS: Final = 5
_PLAYED: Final = _PLAYED_NIGHTS * PER_NIGHT
_LATER: Final = f"copy * {_PLAYED_NIGHTS}"


def fill(env: Mapping[str, str], hands: int) -> dict[str, str]:
    """Add hands to the only club, and return cursors into them. Call it in a new process."""
    from burncard.cli.django_setup import django_running

    os.environ.clear()
    os.environ.update(env)
    with django_running(migrate=False):
        from burncard.db.limits import NO_LIMITS, time_limits

        with time_limits(NO_LIMITS):
            _fill(hands)
            _index_and_talk()
        return _cursors()


def _cursors() -> dict[str, str]:
    from club.common.paging import page_of_rows
    from club.hands.models import Hand

    count, newest_first = Hand.objects.count(), ("-started_at", "-id")
    cursors = {"first": ""}
    for place, left in (("middle", count // 2), ("last", 101)):
        start = Hand.objects.order_by("started_at")[left].started_at
        rest = Hand.objects.filter(started_at__lt=start)
        page = page_of_rows(rest, ordering=newest_first, cursor=None, size=1)
        cursors[place] = str(page.next_cursor)
    return cursors


def _fill(hands: int) -> None:
    from django.db import connection

    from burncard.db.schema import stored_fields
    from club.hands.models import Hand, HandPlayer, ImportLink, Night
    from club.hands.services.imports import store_records
    from club.members.models import Member
    from club.stats.models import Period, Total
    from club.stats.services.all_ins import adjust_some
    from club.stats.services.details import count_some, start_afresh
    from club.stats.services.totals import add_up_nights

    member = Member.objects.get()
    store_records(member=member, records=list(_records()), name="Played")
    while adjust_some(club_id=member.club_id):
        pass
    copies = -(-hands // _PLAYED) - 1

    def repeat(model: Any, where: str = "true", **changed: str) -> None:
        table, names = model._meta.db_table, list(stored_fields(model))
        columns = ", ".join(f'"{name}"' for name in names)
        values = ", ".join(changed.get(name, f'"{name}"') for name in names)
        connection.cursor().execute(
            f"INSERT INTO {table} ({columns})"
            f" SELECT {values} FROM generate_series(1, {copies}) AS copy, {table}"
            f" WHERE {where} ORDER BY copy"
        )

    shifted = f"hand_id + copy * {_PLAYED}"
    repeat(Night, id="md5(copy || id::text)::uuid", date=f"date + {_LATER}")
    repeat(
        Hand,
        id=f"id + copy * {_PLAYED}",
        key="key # copy",
        # Up to twice the size. No real club has each of its big pots in a tie of hundreds.
        pot=f"pot + pot * (hashint8(id + copy * {_PLAYED}) & 1023) / 1024",
        public_id="gen_random_uuid()",
        night_id="md5(copy || night_id::text)::uuid",
        started_at=f"started_at + {_LATER} * interval '24 hours'",
    )
    repeat(HandPlayer, hand_id=shifted)
    repeat(ImportLink, hand_id=shifted)
    next_id = "nextval(pg_get_serial_sequence('stats_total', 'id'))"
    repeat(Total, f"period = {Period.NIGHT}", id=next_id, date=f"date + {_LATER}")
    add_up_nights(club_id=member.club_id)
    connection.cursor().execute("ANALYZE")
    start_afresh(club_id=member.club_id)
    while count_some(club_id=member.club_id):
        pass


def _index_and_talk() -> None:
    """Index the cards. Star and comment on a hand of each night, and tag a tenth of those."""
    from django.db import connection

    from club.comments.models import Comment, HandTag, Star
    from club.hands.models import Hand
    from club.hands.services.card_index import index_some
    from club.members.models import Member

    member = Member.objects.get()
    while index_some(club_id=member.club_id):
        pass
    keys = Hand.objects.order_by("pk").values_list("key", flat=True)
    marks = [{"club": member.club, "member": member, "hand_id": key} for key in keys[::PER_NIGHT]]
    tag = member.club.tags.create(name=TAG)
    Star.objects.bulk_create(Star(**each) for each in marks)
    Comment.objects.bulk_create(Comment(**each, text="Well played") for each in marks)
    HandTag.objects.bulk_create(HandTag(**each, tag=tag) for each in marks[::10])
    connection.cursor().execute("VACUUM ANALYZE")


def _records() -> Iterator[HandRecord]:
    chance = Random(1)
    for night in range(_PLAYED_NIGHTS):
        free = chance.sample(PLAYERS, len(PLAYERS))
        for table in range(_TABLES):
            start = FIRST_NIGHT + timedelta(days=night, seconds=table)
            played = list(play_night(start, PER_NIGHT // _TABLES, seed=table, night=night))
            names = {seat.name: free.pop() for seat in played[0].seats}
            for record in played:
                seats = [seat._replace(name=names[seat.name]) for seat in record.seats]
                yield replace(record, seats=seats)
