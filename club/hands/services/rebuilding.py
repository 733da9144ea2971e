"""Derives every result again from the logs and the managers' picks."""

from collections.abc import Callable

from django.db import transaction

from club.common.signals import send
from club.hands import signals
from club.hands.importing.bulk import insert_rows
from club.hands.locks import lock_results
from club.hands.models import Hand, HandPlayer, HandStatus, ImportLink, PrivateCards
from club.hands.results import derive
from club.hands.rows import SeatRow
from club.hands.selectors.lookups import finished
from club.hands.services.failures import DATABASE_OUTAGES, note_failure
from club.hands.services.settling import announce_change, refresh_holdings
from club.members.models import Club
from poker.audit.settling import audit
from poker.history.packing import unpack
from poker.history.record import HandRecord

_BATCH = 500


def rebuild_club(*, club: Club, advance: Callable[[int], object] = lambda hands: None) -> int:
    """Settle every finished hand again, and return how many. It is safe beside a server."""
    ids = list(finished(club.hands.all()).order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        _rebuild_batch(club, batch)
        advance(len(batch))
    send(signals.ClubRebuilt(club_id=club.pk))
    return len(ids)


@transaction.atomic
def _rebuild_batch(club: Club, ids: list[int]) -> None:
    lock_results(club.pk)
    hands = list(finished(Hand.objects.select_for_update(no_key=True).filter(pk__in=ids)))
    stored = HandPlayer.objects.filter(hand__in=ids).values_list("hand", "seat", "player", "luck")
    # The totals hold each seat's luck until it has been worked out again.
    kept = {(pk, seat): (player, luck) for pk, seat, player, luck in stored}
    records: dict[int, HandRecord] = {}
    rows: list[tuple[object, ...]] = []
    changed_nights, awaiting_luck = [], []
    for hand in hands:
        try:
            public = unpack(hand.log)
            result, seats = derive(public, audit(public), hand.pick)
        except DATABASE_OUTAGES:
            raise
        except Exception as error:  # noqa: BLE001 - it is shown to the manager
            note_failure(error, club_id=club.pk, hand_id=hand.pk)
            continue
        records[hand.pk] = public
        for seat in seats:
            player, luck = kept.get((hand.pk, seat.seat), (None, None))
            rows.append((hand.pk, player, *seat, luck if result.luck_pending else None))
        if result.luck_pending:
            awaiting_luck.append(hand.pk)
        columns = result._asdict() | {"status": HandStatus.SETTLED}
        del columns["luck_pending"]
        if any(getattr(hand, name) != value for name, value in columns.items()):
            Hand.objects.filter(pk=hand.pk).update(**columns)
            changed_nights.append(hand.night_id)
    Hand.objects.filter(pk__in=awaiting_luck).update(luck_pending=True)
    HandPlayer.objects.filter(hand__in=records).delete()
    insert_rows(HandPlayer, (*SeatRow._fields, "luck"), rows)
    for held in PrivateCards.objects.filter(hand__in=records).exclude(cards=b""):
        refresh_holdings(records[held.hand_id], [held])
    for link in ImportLink.objects.filter(hand__in=records).exclude(cards=b""):
        refresh_holdings(records[link.hand_id], [link])
    announce_change(club.pk, changed_nights)
