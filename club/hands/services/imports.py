"""What members do with uploads. Workers do the rest, through `club.hands.tasks`."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Sum

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.queue import queue_on_commit
from club.common.text import storable
from club.hands import access, tasks
from club.hands.importing import pipeline
from club.hands.importing.endings import log_ending
from club.hands.importing.originals import BlockWriter, Originals
from club.hands.importing.prepare import prepare_entries
from club.hands.importing.undoing import forget_garbled_aliases
from club.hands.locks import lock_results
from club.hands.models import Block, Failure, Import, ImportFile, ImportStatus
from club.members.models import Club, Member, Player
from poker import formats
from poker.history.record import HandRecord, Unreadable
from poker.text import UnknownEncoding, check_encoding

_NAME_LENGTH = 500
_PASTED = "Pasted text"
_FINISHED = (ImportStatus.DONE, ImportStatus.FAILED)


def receive_files(
    *,
    member: Member,
    files: Iterable[tuple[str, IO[bytes]]],
    hero: Player | None = None,
    encoding: str = "",
) -> Import:
    """Keep the files, with any zip archive unpacked, and queue their import.

    Without an `encoding`, each file's is guessed. If the member's earlier import of just these
    files was read in another, that import is read again and returned.
    """
    encoding = _checked_encoding(encoding)
    with SpooledTemporaryFile(max_size=1 << 22) as scratch:
        writer = BlockWriter(scratch)
        names: list[str] = []
        kept: list[ImportFile] = []
        for name, stream in files:
            names.append(_storable_name(name))
            kept += [_keep_file(writer, file) for file in formats.files(stream, name)]
        if not names:
            raise Invalid("Send a file, or paste a file's text.", field="file")
        if encoding and (misread := _read_otherwise(member, kept, writer, encoding)):
            return _read_in(encoding, misread, member=member, hero=hero)
        more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
        with transaction.atomic():
            upload = Import.objects.create(
                club=member.club, member=member, hero=hero, name=names[0] + more, encoding=encoding
            )
            for number, file in enumerate(kept):
                file.upload, file.number = upload, number
            ImportFile.objects.bulk_create(kept)
            for number, data in enumerate(writer.blocks()):
                Block.objects.create(upload=upload, number=number, data=data)
            queue_on_commit(tasks.advance_import, upload.pk)
    return upload


def _read_otherwise(
    member: Member, files: Sequence[ImportFile], writer: BlockWriter, encoding: str
) -> list[Import]:
    """Return the member's finished imports of just these files that had another encoding."""
    sizes = [file.size for file in files]
    finished = member.imports.filter(status__in=_FINISHED).exclude(encoding=encoding)
    alike = finished.annotate(size=Sum("files__size")).filter(size=writer.size)
    return [
        upload
        for upload in alike.order_by("pk")
        if [*upload.files.order_by("number").values_list("size", flat=True)] == sizes
        and upload.has_originals()
        and Originals(upload.pk).are_same_as(writer)
    ]


@transaction.atomic
def _read_in(
    encoding: str, uploads: Sequence[Import], *, member: Member, hero: Player | None
) -> Import:
    """Read imports again, since a new one would add nothing and leave their names garbled."""
    caller = Caller(user=member.user)
    for upload in uploads:
        read_again(caller=caller, upload=upload, encoding=encoding)
        if hero:
            name_exporter(caller=caller, upload=upload, player=hero)
    return uploads[0]


def receive_upload(
    *,
    caller: Caller,
    club: Club,
    files: "Sequence[UploadedFile[bytes]]",
    text: str = "",
    hero: Player | None = None,
    encoding: str = "",
) -> Import:
    """Keep the files and the pasted text of a request, and queue their import."""
    member = access.require_may_import(caller, club)
    named: list[tuple[str, IO[bytes]]] = [(file.name or "file", file) for file in files]
    if text.strip():
        named.append((_PASTED, _as_file(text, encoding)))
    return receive_files(member=member, files=named, hero=hero, encoding=encoding)


def _checked_encoding(name: str) -> str:
    try:
        return name and check_encoding(name)
    except UnknownEncoding as error:
        raise Invalid(str(error), field="encoding") from None


def _as_file(text: str, encoding: str) -> IO[bytes]:
    """Save pasted text in the encoding in which its import will be read."""
    try:
        return BytesIO(text.encode(_checked_encoding(encoding) or "utf-8"))
    except UnicodeEncodeError:
        detail = f"The pasted text has characters that {encoding} lacks. Send it with no encoding."
        raise Invalid(detail, field="encoding") from None


def _keep_file(writer: BlockWriter, file: formats.File) -> ImportFile:
    offset, content = writer.size, file.content
    refusal = content if isinstance(content, Unreadable) else writer.add(content)
    return ImportFile(
        name=_storable_name(file.name),
        offset=offset,
        size=writer.size - offset,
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
    entries = list(prepare_entries(upload, file, formats.Piece(), records))
    pipeline.record_batch(upload, entries, Originals(upload.pk))
    upload.save()
    log_ending(upload)
    return upload


@transaction.atomic
def undo_import(*, caller: Caller, upload: Import) -> None:
    """Queue the removal of an import's cards, its originals, and the hands that no other holds."""
    member = access.require_may_change_import(caller, upload)
    _lock_and_refresh(upload)
    if upload.status not in (ImportStatus.UNDOING, ImportStatus.UNDONE):
        upload.undone_by = member
        _restart(upload, ImportStatus.UNDOING)


@transaction.atomic
def read_again(*, caller: Caller, upload: Import, encoding: str | None = None) -> None:
    """Queue another reading of the kept originals, by today's readers.

    An `encoding` replaces the import's own, and an empty one goes back to guessing.
    """
    access.require_may_change_import(caller, upload)
    encoding = encoding and _checked_encoding(encoding)
    _lock_and_refresh(upload)
    if upload.status not in _FINISHED:
        raise Conflict(f"This import is {upload.status}.", code="import_not_finished")
    if not upload.has_originals():
        raise Conflict("This import's originals are not all kept.", code="no_original")
    if encoding is not None and encoding != upload.encoding:
        upload.encoding = encoding
        forget_garbled_aliases(upload)
    upload.notes.all().delete()
    upload.reading += 1
    upload.counts = {}
    _restart(upload, ImportStatus.QUEUED)


@transaction.atomic
def name_exporter(*, caller: Caller, upload: Import, player: Player | None) -> None:
    """Say whose `Your hand is` lines these are; None means the uploader's own player."""
    access.require_may_name_exporter(caller, upload)
    upload.hero = player
    upload.save(update_fields=["hero"])
    queue_on_commit(tasks.place_own_cards, upload.club_id)


@transaction.atomic
def retry(*, caller: Caller, failure: Failure) -> None:
    """Queue failed work again, and reset its count of attempts."""
    access.require_may_manage_failures(caller, failure.club_id)
    if upload := failure.upload:
        _lock_and_refresh(upload)  # Whoever holds this lock may be deleting the failure too.
    failure.delete()
    if failure.hand_id:
        queue_on_commit(tasks.settle, failure.hand_id)
    elif upload:
        if upload.status == ImportStatus.FAILED:
            resumed = ImportStatus.RUNNING if upload.part_count else ImportStatus.QUEUED
            upload.status = ImportStatus.UNDOING if upload.undone_by_id else resumed
            upload.save(update_fields=["status", "touched_at"])
        queue_on_commit(tasks.advance_import, upload.pk)


def _lock_and_refresh(upload: Import) -> None:
    lock_results(upload.club_id)
    upload.refresh_from_db()


def _restart(upload: Import, status: ImportStatus) -> None:
    for rows in (upload.parts, upload.failures, upload.ledgers, upload.summaries):
        rows.all().delete()
    upload.status, upload.part_count, upload.parts_done = status, 0, 0
    upload.save()
    queue_on_commit(tasks.advance_import, upload.pk)
