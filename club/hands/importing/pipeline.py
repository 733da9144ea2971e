"""The steps of an import: plan its parts, read each part, finish. Each is safe to repeat."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from django.db import connection, transaction
from django.db.models import QuerySet

from club.common.transactions import one_batch
from club.hands.importing.bulk import tune_for_batch
from club.hands.importing.documents import date_ledgers
from club.hands.importing.endings import log_ending
from club.hands.importing.notes import NoteWriter
from club.hands.importing.originals import Originals
from club.hands.importing.own_cards import place_cards
from club.hands.importing.prepare import Entry, PreparedHand, prepare_entries
from club.hands.importing.storing import store_batch
from club.hands.importing.undoing import drop_links, drop_unused_players
from club.hands.importing.upgrading import upgrade_hands
from club.hands.locks import lock_results
from club.hands.models import Failure, Import, ImportPart, ImportStatus
from club.hands.services.failures import forget_full_disk
from poker import formats

BATCH = 1000 if connection.vendor == "sqlite" else 2500
"""Larger batches are quicker, but on SQLite every other write waits for each."""
_PART_BYTES = 800_000
_FILE_OVERHEAD = 500
"""Each file counts as this many bytes more, so that a part cannot hold endless empty ones."""


def plan(upload: Import) -> None:
    """Cut a queued import into parts of about one batch each."""
    parts = [ImportPart(upload=upload, pieces=pieces) for pieces in _parts(upload)]
    with transaction.atomic():
        if lock_if_still(upload, ImportStatus.QUEUED):
            ImportPart.objects.bulk_create(parts)
            upload.status, upload.part_count = ImportStatus.RUNNING, len(parts)
            upload.save(update_fields=["status", "part_count", "touched_at"])


def open_parts(upload: Import) -> QuerySet[ImportPart]:
    """Return the parts that are neither done nor given up."""
    given_up = upload.failures.filter(attempts__gte=Failure.MAX_ATTEMPTS, part__isnull=False)
    return upload.parts.exclude(pk__in=given_up.values("part")).order_by("pk")


def read_part(part: ImportPart) -> None:
    """Store what is left of a part, in one transaction for each batch."""
    upload = part.upload
    originals = Originals(upload.pk)
    entries = islice(_entries(part, originals), part.items_done, None)
    # A piece runs a little over its size, which is not worth a transaction of its own.
    batch = list(islice(entries, BATCH * 3 // 2))
    while True:
        following = list(islice(entries, BATCH))
        with one_batch():
            tune_for_batch()
            if not lock_if_still(upload, ImportStatus.RUNNING) or not _claim_items(
                part, len(batch)
            ):
                return
            record_batch(upload, batch, originals)
            if not following:
                part.delete()
                forget_full_disk(upload)
                upload.parts_done += 1
            upload.save(update_fields=["counts", "parts_done", "touched_at"])
        if not following:
            return
        batch = following


def record_batch(upload: Import, entries: list[Entry], originals: Originals) -> None:
    """Store a batch and add it to the import's counts, which the caller saves."""
    upgrade_hands(upload.club_id, [each for each in entries if isinstance(each, PreparedHand)])
    counts = store_batch(upload, entries, NoteWriter(upload, originals))
    upload.counts = dict(Counter(upload.counts) + counts)


def finish(upload: Import) -> None:
    """End an import that has no open part."""
    if upload.status != ImportStatus.RUNNING or open_parts(upload).exists():
        return
    is_whole = not upload.parts.exists()
    is_replacing = is_whole and upload.reading > 1 and not _is_misdecoded(upload)
    if is_replacing:
        drop_links(upload, before_reading=upload.reading)
    place_cards(upload)
    with transaction.atomic():
        if lock_if_still(upload, ImportStatus.RUNNING):
            date_ledgers(upload)
            if is_replacing:
                drop_unused_players(upload)
            upload.status = ImportStatus.DONE if is_whole else ImportStatus.FAILED
            upload.save(update_fields=["status", "touched_at"])
            upload.failures.filter(part=None).delete()
            log_ending(upload)


def _is_misdecoded(upload: Import) -> bool:
    """Say whether the chosen encoding made files unreadable, which must cost no stored hand."""
    if not upload.encoding:
        return False
    found = upload.links.filter(reading=upload.reading)
    return not found.exists() or upload.notes.filter(code="wrong_encoding").exists()


def lock_if_still(upload: Import, status: ImportStatus) -> bool:
    """Take the results lock, and say whether the import is still in this status and reading."""
    lock_results(upload.club_id)
    reading = upload.reading
    upload.refresh_from_db(fields=["status", "reading", "counts", "parts_done"])
    return upload.status == status and upload.reading == reading


def _claim_items(part: ImportPart, items: int) -> bool:
    """Count these items as done. Return False if a twin of this task has stored them already."""
    unmoved = ImportPart.objects.filter(pk=part.pk, items_done=part.items_done)
    part.items_done += items
    return bool(unmoved.update(items_done=part.items_done))


def _parts(upload: Import) -> Iterator[list[list[int | None]]]:
    """Yield each part's pieces. A large file gives many parts, and small files share one."""
    originals = Originals(upload.pk)
    pieces: list[list[int | None]] = []
    size = 0
    for file in upload.files.order_by("number"):
        cuts = [formats.Piece()]
        if file.size > _PART_BYTES:
            cuts = formats.cut(originals.open(file), BATCH, upload.encoding)
        for piece in cuts:
            pieces.append([file.number, *piece])
            size += file.size + _FILE_OVERHEAD
            if size > _PART_BYTES:
                yield pieces
                pieces, size = [], 0
    if pieces:
        yield pieces


def _entries(part: ImportPart, originals: Originals) -> Iterable[Entry]:
    numbers = {number for number, *_ in part.pieces}
    files = {file.number: file for file in part.upload.files.filter(number__in=numbers)}
    for number, *bounds in part.pieces:
        file, piece = files[number], formats.Piece(*bounds)
        items = formats.read(originals.open(file), piece, part.upload.encoding)
        yield from prepare_entries(part.upload, file, piece, items)
