"""Keeps an import's files byte for byte, laid end to end and compressed in blocks."""

import io
import zlib
from collections.abc import Iterator
from typing import IO, Any

from club.hands.models import Block, ImportFile
from poker.formats.limits import READ_ERRORS
from poker.history.record import Unreadable

BLOCK_SIZE = 1 << 19
_COMPRESSION_LEVEL = 5


class BlockWriter:
    """Gathers the blocks in a scratch file, so that storing them is one short transaction."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self.size = 0
        self._scratch = scratch
        self._lengths: list[int] = []
        self._unfinished = bytearray()

    def add(self, content: IO[bytes]) -> Unreadable | None:
        """Append a file. If it cannot be read to its end, return the reason."""
        try:
            content.seek(0)
            while data := content.read(BLOCK_SIZE - len(self._unfinished)):
                self.size += len(data)
                self._unfinished += data
                if len(self._unfinished) == BLOCK_SIZE:
                    self._close_block()
        except READ_ERRORS as error:
            return Unreadable(f"The file is damaged: {error}", code="damaged")
        return None

    def blocks(self) -> Iterator[bytes]:
        if self._unfinished:
            self._close_block()
        self._scratch.seek(0)
        for length in self._lengths:
            yield self._scratch.read(length)

    def _close_block(self) -> None:
        self._lengths.append(
            self._scratch.write(zlib.compress(self._unfinished, _COMPRESSION_LEVEL))
        )
        self._unfinished.clear()


class Originals:
    """Opens the files of one import, holding a few blocks in memory."""

    def __init__(self, upload_id: int) -> None:
        self._upload_id = upload_id
        self._held: dict[int, bytes] = {}

    def open(self, file: ImportFile) -> IO[bytes] | Unreadable:
        if file.refusal:
            return Unreadable(*file.refusal)
        return io.BufferedReader(_StoredFile(self, file.offset, file.size))

    def are_same_as(self, writer: BlockWriter) -> bool:
        """Say whether the files, laid end to end, are the same as a writer's of that total size."""
        blocks = enumerate(writer.blocks())
        return all(self.block(number) == zlib.decompress(data) for number, data in blocks)

    def block(self, number: int) -> bytes:
        if number not in self._held:
            if len(self._held) > 2:
                del self._held[next(iter(self._held))]
            stored = Block.objects.get(upload=self._upload_id, number=number)
            self._held[number] = zlib.decompress(stored.data)
        return self._held[number]


class _StoredFile(io.RawIOBase):
    """One file's stretch of the blocks, as a stream that can seek."""

    def __init__(self, originals: Originals, offset: int, size: int) -> None:
        self._originals, self._offset, self._size = originals, offset, size
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        wanted = min(len(buffer), self._size - self._position)
        if wanted <= 0:
            return 0
        number, start = divmod(self._offset + self._position, BLOCK_SIZE)
        data = self._originals.block(number)[start : start + wanted]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
