"""What members do with uploads. Workers do the rest, through `club.hands.tasks`."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from club.common.errors import Conflict, Forbidden, Invalid
from club.common.queue import queue_on_commit
from club.common.text import storable
from club.hands import tasks
from club.hands.importing import pipeline
from club.hands.importing.originals import Originals, Tape
from club.hands.importing.prepare import arrivals
from club.hands.locks import lock_results
from club.hands.models import Block, Failure, Import, ImportFile, ImportStatus
from club.members.models import Member, Player
from poker import formats
from poker.history.record import HandRecord, Unreadable

_NAME_LENGTH = 500
_PASTED = "Pasted text"


def receive_files(
    *, member: Member, files: Iterable[tuple[str, IO[bytes]]], hero: Player | None = None
) -> Import:
    """Keep the files, with any zip archive unpacked, and queue their import."""
    with SpooledTemporaryFile(max_size=1 << 22) as scratch:
        tape = Tape(scratch)
        names: list[str] = []
        kept: list[ImportFile] = []
        for name, stream in files:
            names.append(_storable_name(name))
            kept += [_record(tape, file) for file in formats.files(stream, name)]
        if not names:
            raise Invalid("Send a file, or paste a file's text.", field="file")
        more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
        with transaction.atomic():
            upload = Import.objects.create(
                club=member.club, member=member, hero=hero, name=names[0] + more
            )
            for number, file in enumerate(kept):
                file.upload, file.number = upload, number
            ImportFile.objects.bulk_create(kept)
            for number, data in enumerate(tape.blocks()):
                Block.objects.create(upload=upload, number=number, data=data)
            queue_on_commit(tasks.advance_import, upload.pk)
    return upload


def receive_upload(
    *,
    member: Member,
    files: "Sequence[UploadedFile[bytes]]",
    text: str = "",
    hero: Player | None = None,
) -> Import:
    """`receive_files` for what a request brings."""
    named: list[tuple[str, IO[bytes]]] = [(file.name or "file", file) for file in files]
    if text.strip():
        named.append((_PASTED, BytesIO(text.encode())))
    return receive_files(member=member, files=named, hero=hero)


def _record(tape: Tape, file: formats.File) -> ImportFile:
    offset, content = tape.size, file.content
    refusal = content if isinstance(content, Unreadable) else tape.add(content)
    return ImportFile(
        name=_storable_name(file.name),
        offset=offset,
        size=tape.size - offset,
        refusal=refusal and list(refusal._replace(message=storable(refusal.message))),
    )


def _storable_name(name: str) -> str:
    return storable(name[-_NAME_LENGTH:])


@transaction.atomic
def store_records(*, member: Member, records: Sequence[HandRecord], name: str) -> Import:
    """Import hands that come from no file, at once. They have no original to read again."""
    lock_results(member.club_id)
    upload = Import.objects.create(
        club=member.club, member=member, name=name, status=ImportStatus.DONE
    )
    file = upload.files.create(number=0, name=name, offset=0, size=0)
    entries = list(arrivals(upload, file, formats.Piece(), records))
    pipeline.record_batch(upload, entries, Originals(upload.pk))
    upload.save()
    return upload


def may_change(upload: Import, member: Member) -> bool:
    return member.is_manager or upload.member_id == member.pk


@transaction.atomic
def undo_import(*, upload: Import, by: Member) -> None:
    """Its hands go, unless another import holds them too; so do its cards and its originals."""
    _lock_for_change(upload, by)
    if upload.status not in (ImportStatus.UNDOING, ImportStatus.UNDONE):
        upload.undone_by = by
        _restart(upload, ImportStatus.UNDOING)


@transaction.atomic
def read_again(*, upload: Import, by: Member) -> None:
    """Run today's readers over the kept originals."""
    _lock_for_change(upload, by)
    if upload.status not in (ImportStatus.DONE, ImportStatus.FAILED):
        raise Conflict(f"This import is {upload.status}.", code="import_not_finished")
    if not upload.has_originals():
        raise Conflict("This import's originals are not all kept.", code="no_original")
    upload.notes.all().delete()
    upload.reading += 1
    upload.counts = {}
    _restart(upload, ImportStatus.QUEUED)


@transaction.atomic
def name_exporter(*, upload: Import, by: Member, player: Player | None) -> None:
    """Say whose `Your hand is` lines these are; None means the uploader's own player."""
    if upload.member_id != by.pk:
        raise Forbidden("Only the uploader can say whose cards these are.")
    upload.hero = player
    upload.save(update_fields=["hero"])
    queue_on_commit(tasks.place_own_cards, upload.club_id)


@transaction.atomic
def retry(*, failure: Failure) -> None:
    """Give up no longer."""
    failure.delete()
    if failure.hand_id:
        queue_on_commit(tasks.settle, failure.hand_id)
    elif upload := failure.upload:
        lock_results(upload.club_id)
        upload.refresh_from_db()
        if upload.status == ImportStatus.FAILED:
            resumed = ImportStatus.RUNNING if upload.part_count else ImportStatus.QUEUED
            upload.status = ImportStatus.UNDOING if upload.undone_by_id else resumed
            upload.save(update_fields=["status", "touched_at"])
        queue_on_commit(tasks.advance_import, upload.pk)


def _lock_for_change(upload: Import, by: Member) -> None:
    if not may_change(upload, by):
        raise Forbidden("Only the uploader or a manager can do this.")
    lock_results(upload.club_id)
    upload.refresh_from_db()


def _restart(upload: Import, status: ImportStatus) -> None:
    for rows in (upload.parts, upload.failures, upload.ledgers, upload.summaries):
        rows.all().delete()
    upload.status, upload.part_count, upload.parts_done = status, 0, 0
    upload.save()
    queue_on_commit(tasks.advance_import, upload.pk)
