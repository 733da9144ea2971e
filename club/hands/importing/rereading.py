"""Looks through an old import's originals for games that were `unsupported` when it was read.

Nothing else of the import changes, and no hand is added or dropped. It is safe to repeat.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet

from club.common.transactions import one_batch
from club.hands.importing.endings import log_ending
from club.hands.importing.notes import NoteWriter
from club.hands.importing.originals import Originals
from club.hands.importing.own_cards import place_cards
from club.hands.importing.pipeline import lock_if_still
from club.hands.importing.prepare import FaultEntry, PreparedHand, prepare_entries
from club.hands.importing.storing import store_batch
from club.hands.importing.upgrading import upgrade_hands
from club.hands.models import Failure, Import, ImportLink, ImportStatus
from poker import formats
from poker.history.verdict import UNSUPPORTED

_BATCH = 100


def due_imports() -> QuerySet[Import]:
    """Return the finished imports that are still to be looked through, oldest first."""
    given_up = Failure.objects.filter(attempts__gte=Failure.MAX_ATTEMPTS, part=None)
    finished = Import.objects.filter(status__in=[ImportStatus.DONE, ImportStatus.FAILED])
    due = finished.filter(awaits_rereading=True)
    return due.exclude(pk__in=given_up.exclude(upload=None).values("upload")).order_by("pk")


def reread(upload: Import) -> None:
    """Upgrade the import's hands, and give its uploader their own cards in them."""
    originals, status = Originals(upload.pk), ImportStatus(upload.status)
    hands = _hands_of_variants(upload, originals)
    while batch := list(islice(hands, _BATCH)):
        with one_batch():
            if not lock_if_still(upload, status):
                return
            _store(upload, batch, NoteWriter(upload, originals))
    place_cards(upload)
    with transaction.atomic():
        log_ending(upload)
        Import.objects.filter(pk=upload.pk).update(awaits_rereading=False)
        upload.failures.filter(part=None).delete()


def _hands_of_variants(upload: Import, originals: Originals) -> Iterator[PreparedHand]:
    for file in list(upload.files.filter(refusal__isnull=True, size__gt=0).order_by("number")):
        items = formats.read(originals.open(file), formats.Piece(), upload.encoding)
        for entry in prepare_entries(upload, file, formats.Piece(), items):
            if isinstance(entry, PreparedHand) and entry.row.variant:
                yield entry


def _store(upload: Import, batch: list[PreparedHand], notes: NoteWriter) -> None:
    upgraded = upgrade_hands(upload.club_id, batch)
    earlier = ImportLink.objects.filter(hand__in=upgraded, upload__lt=upload.pk)
    counts = Counter(upload.counts)
    # An import's report counts only the hands that it was the first to bring.
    brought = upgraded.keys() - set(earlier.values_list("hand", flat=True))
    upload.notes.filter(hand__in=brought, status=UNSUPPORTED).delete()
    for pk in sorted(brought):
        prepared = upgraded[pk]
        status, number = prepared.row.audit, prepared.source.hand_id
        counts.update({UNSUPPORTED: -1, status: 1})
        if prepared.finding:
            notes.add(FaultEntry(prepared.location, status, prepared.finding, number), hand_id=pk)
    upload.counts = dict(+counts)
    upload.save(update_fields=["counts"])
    own = upload.links.filter(hand__key__in=[each.key for each in batch]).exclude(hand__variant="")
    keys = set(own.values_list("hand__key", flat=True))
    # Two hands with one key were stored as one, and the second must not be added now.
    firsts = {each.key: each for each in reversed(batch) if each.key in keys}
    store_batch(upload, list(reversed(firsts.values())), notes)
