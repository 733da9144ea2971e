"""Takes an import's hands out again. A hand that another import also holds stays."""

from collections import defaultdict
from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from club.common.references import is_referred_to
from club.common.signals import send
from club.common.transactions import one_batch
from club.hands import signals
from club.hands.importing.endings import log_ending
from club.hands.importing.matching import fullest
from club.hands.locks import lock_results
from club.hands.models import Hand, HandPlayer, Import, ImportLink, ImportStatus, ShareLink
from club.hands.selectors.sharing import cards_in
from club.hands.services.settling import announce_change, announce_private_cards, write_results
from club.members.locks import lock_club
from club.members.models import Alias, Player

_BATCH = 200


def undo(upload: Import) -> None:
    drop_links(upload, before_reading=upload.reading + 1)
    with transaction.atomic():
        lock_results(upload.club_id)
        undoing = Import.objects.filter(pk=upload.pk, status=ImportStatus.UNDOING)
        if undoing.update(status=ImportStatus.UNDONE):
            for rows in (upload.notes, upload.files, upload.blocks, upload.failures):
                rows.all().delete()
            drop_unused_players(upload)
            upload.status = ImportStatus.UNDONE
            log_ending(upload)


def drop_links(upload: Import, *, before_reading: int) -> None:
    """Drop the links of earlier readings, and the hands that are left with none.

    It works in short transactions, so that play goes on meanwhile.
    """
    links = upload.links.filter(reading__lt=before_reading)
    while True:
        with one_batch():
            lock_results(upload.club_id)
            heroes = dict(links.values_list("hand", "hero")[:_BATCH])
            if not heroes:
                return
            upload.links.filter(hand__in=heroes).delete()
            hands = Hand.objects.filter(pk__in=heroes)
            gone = hands.filter(~Exists(ImportLink.objects.filter(hand=OuterRef("pk"))))
            dates = dict(gone.values_list("pk", "night__date"))
            if before_reading == upload.reading:
                fresh = Hand.objects.filter(links__upload=upload, links__reading=upload.reading)
                send(signals.HandsSuperseded(ids=list(dates), fresh=fresh))
            _drop_hands(upload.club_id, dates)
            anonymous = hands.filter(labels__isnull=False)
            _unname_heroes(anonymous, heroes)
            changed = [*anonymous.values_list("night", flat=True), *_fall_back_to_other_logs(hands)]
            _erase_shared_cards(upload, hands)
            announce_change(upload.club_id, changed)
            announce_private_cards(upload.club_id, heroes)
            upload.save(update_fields=["touched_at"])


def _erase_shared_cards(upload: Import, hands: QuerySet[Hand]) -> None:
    """Take out of the uploader's share links the cards that they knew only from this import."""
    links = ShareLink.objects.filter(hand__in=hands, made_by=upload.member_id)
    for link in links.exclude(cards=b""):
        link.cards = cards_in(link)
        link.save(update_fields=["cards"])


def _drop_hands(club_id: UUID, dates: dict[int, date]) -> None:
    if dates:
        send(signals.HandsDropping(club_id=club_id, ids=list(dates)))
        Hand.objects.filter(pk__in=dates).only("pk").delete()
        send(signals.HandsDropped(club_id=club_id, dates=sorted(set(dates.values()))))


def _fall_back_to_other_logs(hands: QuerySet[Hand]) -> list[UUID]:
    """Give another import's log to each hand whose own came only from a dropped link."""
    vouched = ImportLink.objects.filter(hand=OuterRef("pk"), log="")
    orphans = list(hands.exclude(Exists(vouched)))
    for hand in orphans:
        replace_log(hand, fullest(hand.links.values_list("log", flat=True)))
    return [hand.night_id for hand in orphans]


def replace_log(hand: Hand, log: str) -> None:
    """Give a stored hand another export's log, and settle it again."""
    hand.links.filter(log=log).update(log="")
    hand.log = log
    hand.save(update_fields=["log"])
    write_results(hand)


def _unname_heroes(anonymous: QuerySet[Hand], heroes: dict[int, int]) -> None:
    """Unseat each Hero whom only a dropped link named among a site's hashes."""
    vouched = set(ImportLink.objects.filter(hand__in=anonymous).values_list("hand", "hero"))
    by_seat = defaultdict(list)
    for pk in anonymous.values_list("pk", flat=True):
        if (pk, heroes[pk]) not in vouched:
            by_seat[heroes[pk]].append(pk)
    for seat, hands in by_seat.items():
        HandPlayer.objects.filter(hand__in=hands, seat=seat).update(player=None)


def drop_unused_players(upload: Import) -> None:
    """Delete the unmatched players created since this upload, if nothing refers to them."""
    lock_club(upload.club_id)
    _unmatched_since(upload).exclude(is_referred_to(Player, but_by=Alias)).delete()


def forget_garbled_aliases(upload: Import) -> None:
    """Let the next reading name afresh the unmatched players whose names may be garbled.

    Where a site has ids, a player's alias would otherwise tie the id to the garbled name for good.
    """
    lock_club(upload.club_id)
    players = _unmatched_since(upload).filter(hand_seats__hand__links__upload=upload)
    aliases = Alias.objects.filter(player__in=players).exclude(site_id="")
    aliases.filter(pk__in=[each.pk for each in aliases if not each.name.isascii()]).delete()


def _unmatched_since(upload: Import) -> QuerySet[Player]:
    return upload.club.players.filter(
        is_unmatched=True, member=None, merged_into=None, created_at__gte=upload.created_at
    )
