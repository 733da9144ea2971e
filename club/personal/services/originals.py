"""Erases the uploaded files in which an anonymised player sat. Their hands stay."""

import zlib
from collections import defaultdict
from collections.abc import Iterable

from club.hands.importing.originals import BLOCK_SIZE, Originals
from club.hands.models import Block, ImportFile, ImportNote
from poker.history.record import Unreadable

_GONE = Unreadable("It named a player who has been anonymised.", code=ImportFile.ERASED)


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
