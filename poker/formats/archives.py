"""Opens the files inside a zip archive, within the limits."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, Final, NamedTuple

from poker.formats.limits import (
    MAX_ARCHIVE_DEPTH,
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    MAX_UNPACKED_BYTES,
    MAX_WHOLE_BYTES,
    READ_ERRORS,
    BadFile,
    too_large,
)
from poker.history.record import Unreadable

_SIGNATURES: Final = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_FILES: Final = frozenset({"[Content_Types].xml", "META-INF/manifest.xml"})
_SYSTEM_FILES: Final = frozenset({"__macosx", "thumbs.db", "desktop.ini"})
_DAMAGE: Final = (*READ_ERRORS, ValueError, RuntimeError)


class File(NamedTuple):
    name: str
    """For a file in an archive, the archive's name, a slash and its path there."""
    content: IO[bytes] | Unreadable
    """A seekable stream, open until the next file is asked for, or why there is none."""


def files(stream: IO[bytes], name: str) -> Iterator[File]:
    """Yield the stream itself or, if it is a zip archive, each file in it: always at least one."""
    if stream.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        yield _refused(name, too_large("The file", MAX_FILE_BYTES))
    elif _is_archive(stream):
        yield from _Unpacker().unpack(stream, name, 1)
    else:
        yield File(name, stream)


def is_clutter(name: str) -> bool:
    """Say whether a file or folder of this name is the operating system's, not the user's."""
    return (name.startswith(".") and name != "..") or name.lower() in _SYSTEM_FILES


def _is_archive(stream: IO[bytes]) -> bool:
    stream.seek(0)
    signature = stream.read(4)
    stream.seek(0)
    return signature in _SIGNATURES


def _refused(name: str, fault: BadFile) -> File:
    return File(name, Unreadable(str(fault), code=fault.code))


def _as_bad_file(error: Exception) -> BadFile:
    if isinstance(error, BadFile):
        return error
    return BadFile(f"The zip archive is damaged: {str(error)[:200]}", code="damaged")


class _Unpacker:
    """Counts entries and bytes over an archive and all the archives inside it."""

    def __init__(self) -> None:
        self._entries = 0
        self._size = 0

    def unpack(self, stream: IO[bytes], name: str, depth: int) -> Iterator[File]:
        try:
            archive = zipfile.ZipFile(stream)
            entries = self._admit(archive.infolist(), depth)
        except _DAMAGE as error:
            yield _refused(name, _as_bad_file(error))
            return
        for entry in entries:
            path = f"{name}/{entry.filename}"
            try:
                content = _open(archive, entry)
                is_archive = _is_archive(content)
                if is_archive:
                    content = _in_memory(content, entry)
            except _DAMAGE as error:
                yield _refused(path, _as_bad_file(error))
                continue
            with content:
                if is_archive:
                    yield from self.unpack(content, path, depth + 1)
                else:
                    yield File(path, content)

    def _admit(self, entries: list[zipfile.ZipInfo], depth: int) -> list[zipfile.ZipInfo]:
        # Declared sizes can be trusted: zipfile never gives more of an entry than it declares.
        self._entries += len(entries)
        self._size += sum(entry.file_size for entry in entries)
        if depth > MAX_ARCHIVE_DEPTH:
            raise BadFile(f"Archives may nest {MAX_ARCHIVE_DEPTH} deep at most.", code="too_large")
        if self._entries > MAX_ENTRIES:
            raise BadFile(f"An archive may hold {MAX_ENTRIES:,} entries at most.", code="too_large")
        if self._size > MAX_UNPACKED_BYTES:
            raise too_large("Unpacked, the archive", MAX_UNPACKED_BYTES)
        if any(entry.filename in _OFFICE_FILES for entry in entries):
            message = "This is a workbook or document. Save it as CSV or plain text first."
            raise BadFile(message, code="unknown_format")
        wanted = [
            entry
            for entry in entries
            if not entry.filename.endswith("/")
            and not any(is_clutter(part) for part in PurePosixPath(entry.filename).parts)
        ]
        if not wanted:
            raise BadFile("The archive holds no files.", code="no_hands")
        return wanted


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise BadFile("The file is protected by a password.")
    # zipfile unpacks the other methods without a bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFile("The file is packed by an unusual method. Zip it again with Deflate.")
    if entry.file_size > MAX_FILE_BYTES:
        raise too_large("The file", MAX_FILE_BYTES)
    return archive.open(entry)


def _in_memory(content: IO[bytes], entry: zipfile.ZipInfo) -> IO[bytes]:
    """Unpack an inner archive once, since each jump back in it would unpack it again."""
    with content:
        if entry.file_size > MAX_WHOLE_BYTES:
            raise too_large("An archive inside an archive", MAX_WHOLE_BYTES)
        return io.BytesIO(content.read(entry.file_size))
