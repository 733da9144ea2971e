"""Finds and erases the uploaded files that name a player. Their hands stay."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef

from club.hands.importing.originals import BLOCK_SIZE, Originals
from club.hands.models import Block, Import, ImportFile, ImportLink, ImportNote
from club.personal.names import Names
from poker.formats.limits import MAX_WHOLE_BYTES, BadFile
from poker.formats.text import Text
from poker.history.record import Unreadable

_GONE = Unreadable("It named a player who has been anonymised.", code=ImportFile.ERASED)


def files_naming(club_id: UUID, ids: Collection[UUID], names: Names) -> list[ImportFile]:
    """Return the uploaded files that name the player, in a hand, ledger, summary or chat."""
    seated = ImportLink.objects.filter(upload=OuterRef("pk"), hand__seats__player__in=ids)
    found = []
    uploads = Import.objects.filter(club=club_id)
    with_their_hands = set(uploads.filter(Exists(seated)).values_list("pk", flat=True))
    for upload in uploads:
        originals, kept = Originals(upload.pk), list(upload.files.filter(size__gt=0))
        naming = [file for file in kept if _may_name(originals, file, names, upload.encoding)]
        # Their hands may be there under an alias that has been removed since.
        found += kept if upload.pk in with_their_hands and not naming else naming
    return found


def _may_name(originals: Originals, file: ImportFile, names: Names, encoding: str) -> bool:
    """Say whether a file has one of the names, or cannot be searched to its end."""
    content = originals.open(file)
    if isinstance(content, Unreadable):
        return True
    try:
        chunks = Text(content, encoding=encoding).chunks(MAX_WHOLE_BYTES)
        return any(names.occur_in(chunk.text) for chunk in chunks)
    except BadFile:
        return True


def erase(files: Iterable[ImportFile]) -> None:
    """Erase the content of these files. The other files of their uploads stay, byte for byte."""
    by_upload = defaultdict(list)
    for file in files:
        by_upload[file.upload_id].append(file)
        ImportNote.objects.filter(file=file).update(quote="")
        ImportFile.objects.filter(pk=file.pk).update(size=0, refusal=list(_GONE))
    for upload_id, erased in by_upload.items():
        if ImportFile.objects.filter(upload=upload_id, size__gt=0).exists():
            _blank(upload_id, erased)
        else:
            Block.objects.filter(upload=upload_id).delete()


def _blank(upload_id: int, files: list[ImportFile]) -> None:
    """Overwrite files with zeros, which keeps the others in their places in the blocks."""
    stretches = defaultdict(list)
    for file in files:
        end = file.offset + file.size
        for number in range(file.offset // BLOCK_SIZE, (end - 1) // BLOCK_SIZE + 1):
            base = number * BLOCK_SIZE
            stretches[number].append((max(file.offset - base, 0), min(end - base, BLOCK_SIZE)))
    for number, within in stretches.items():
        data = bytearray(Originals(upload_id).block(number))
        for start, stop in within:
            data[start:stop] = bytes(stop - start)
        Block.objects.filter(upload=upload_id, number=number).update(data=zlib.compress(data))
