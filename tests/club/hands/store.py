"""Puts hands into a club, for any test that needs some."""

import io
from dataclasses import replace
from itertools import count

from club.common.caller import Caller
from club.common.queue import local_queue
from club.hands.models import Hand
from club.hands.privacy import seen_by
from club.hands.services.imports import receive_files, store_records
from poker.cards.deck import card_names
from tests.support.cast import api_as, run_queued

_numbers = count(1)


def store(member, *records):
    """Import HandRecords at once and give their hands. One without an id gets a new one."""
    numbered = [
        record
        if record.source.hand_id
        else replace(record, source=replace(record.source, hand_id=str(next(_numbers))))
        for record in records
    ]
    done = store_records(member=member, records=numbered, name="test")
    return list(Hand.objects.filter(links__upload=done).order_by("pk"))


def upload(member, *contents, encoding=""):
    """Import files, each given as text, bytes or a path, and run every task."""
    files = [(f"file-{at}.txt", io.BytesIO(_bytes(each))) for at, each in enumerate(contents)]
    with local_queue() as queue:
        done = receive_files(member=member, files=files, encoding=encoding)
        run_queued(queue)
    done.refresh_from_db()
    return done


def _bytes(content):
    if isinstance(content, str):
        return content.encode()
    return content if isinstance(content, bytes) else content.read_bytes()


def nets(club):
    """Each player's net over the counted hands, in whole chips, as the statistics have it."""
    rows = api_as(club.members.earliest("joined_at")).get(f"/api/v1/clubs/{club.slug}/stats")
    return {row["player"]: row["net"] for row in rows.json()["results"]}


def cards_seen(hand, member):
    """By name, the private cards of the hand that this member may see."""
    record = seen_by(Hand.objects.get(pk=hand.pk), Caller(user=member.user))
    names = {seat.number: seat.name for seat in record.seats}
    return {names[seat]: "".join(card_names(held)) for seat, held in record.hole_cards().items()}
