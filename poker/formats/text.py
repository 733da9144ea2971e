"""A file's text, however it was saved: any usual encoding, any line ends."""

import codecs
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Final, NamedTuple, TypeAlias

from poker.formats.limits import (
    MAX_FILE_BYTES,
    MAX_HAND_LENGTH,
    MAX_LINE_LENGTH,
    MAX_WHOLE_BYTES,
    READ_ERRORS,
    BadFile,
    hand_too_long,
    too_large,
)
from poker.text import check_encoding

FindStarts: TypeAlias = Callable[[str], list[int]]
"""Gives the positions at which hands start, in a run of whole lines."""
Section: TypeAlias = tuple[int, str]

_READ_SIZE: Final = 1 << 16
_UTF8: Final = "utf-8"
# How a suit sign or a euro sign starts once a program has opened UTF-8 as Windows-1252.
_MISREAD_SIGNS: Final = ("\u00e2\u2122", "\u00e2\u201a\u00ac")


class Piece(NamedTuple):
    """A run of a file's hands that can be read without the rest. The default is the whole file."""

    offset: int = 0
    line: int = 1
    first_index: int = 0
    """The index in the file of the piece's first hand."""
    hands: int | None = None
    """How many it holds; None means all to the end of the file."""


WHOLE_FILE: Final = Piece()


class Chunk(NamedTuple):
    """Some whole lines, with the byte and the line at which they start."""

    offset: int
    line: int
    text: str


class Text:
    """Decodes a seekable stream. Every method starts afresh, and may raise BadFile."""

    def __init__(self, stream: IO[bytes], piece: Piece = WHOLE_FILE, encoding: str = "") -> None:
        self._stream = stream
        self._piece = piece
        start = self._read_at(0)
        self._encoding = _encoding_of(start)
        if encoding and not self._encoding.startswith(check_encoding(encoding)):
            self._encoding = check_encoding(encoding)
        as_saved = _decode(start, self._encoding)
        self._is_misread = any(sign in as_saved for sign in _MISREAD_SIGNS)
        self.head = self._text_of(start)
        """The first 64 KiB, by which a format is recognised."""

    def chunks(self, longest_line: int = MAX_LINE_LENGTH) -> Iterator[Chunk]:
        """The text in runs of whole lines, each line ended by a line feed alone."""
        offset, line, rest = self._piece.offset, self._piece.line, b""
        width = len("\n".encode(self._encoding))
        # Where a chunk ends depends only on where it starts, so a piece's chunks are the file's.
        while data := self._read_at(offset + len(rest), _to_read(len(rest))):
            data = rest + data
            end = _end_of_last_line(data, self._encoding)
            rest = data[end:]
            if end:
                text = self._text_of(data[:end])
                yield Chunk(offset, line, text)
                offset, line = offset + end, line + text.count("\n")
            if len(rest) > longest_line * width:
                raise _line_too_long(line, longest_line)
            if offset > MAX_FILE_BYTES:
                raise too_large("The file", MAX_FILE_BYTES)
        if rest:
            yield Chunk(offset, line, self._text_of(rest) + "\n")

    def lines(self) -> Iterator[str]:
        """Each line, without its line end or trailing spaces."""
        for chunk in self.chunks():
            for number, line in enumerate(chunk.text[:-1].split("\n"), chunk.line):
                if len(line) > MAX_LINE_LENGTH:
                    raise _line_too_long(number, MAX_LINE_LENGTH)
                yield line.rstrip()

    def whole(self) -> str:
        """All the text at once, with lines of any length, for formats that cannot be streamed."""
        parts = []
        for chunk in self.chunks(MAX_WHOLE_BYTES):
            if chunk.offset + len(chunk.text) > MAX_WHOLE_BYTES:
                raise too_large("A file of this format", MAX_WHOLE_BYTES)
            parts.append(chunk.text)
        return "".join(parts)

    def sections(self, find_starts: FindStarts, *, backwards: bool = False) -> Iterator[Section]:
        """The first line and the text of each hand. Whatever precedes the first is skipped."""
        sections = islice(self._sections(find_starts), self._piece.hands)
        return _backwards(sections) if backwards else sections

    def _sections(self, find_starts: FindStarts) -> Iterator[Section]:
        line, unfinished = 0, ""
        for chunk in self.chunks():
            text, at = chunk.text, 0
            for start in find_starts(text):
                if line:
                    section = unfinished + text[at:start]
                    yield line, section
                    line += section.count("\n")
                else:
                    line = chunk.line + text.count("\n", 0, start)
                unfinished, at = "", start
            if line:
                unfinished += text[at:]
            if len(unfinished) > MAX_HAND_LENGTH:
                raise hand_too_long(line)
        if line:
            yield line, unfinished

    def _text_of(self, data: bytes) -> str:
        text = _decode(data, self._encoding)
        if self._is_misread:
            text = "\n".join([_read_again(line) for line in text.split("\n")])
        # Text that is copied from a web page has no-break spaces.
        return text.replace("\xa0", " ")

    def _read_at(self, offset: int, size: int = _READ_SIZE) -> bytes:
        try:
            if self._stream.tell() != offset:
                self._stream.seek(offset)
            return self._stream.read(size)
        except READ_ERRORS as error:
            raise BadFile(f"The file is damaged: {error}", code="damaged") from None


def _to_read(held: int) -> int:
    return _READ_SIZE - held if held < _READ_SIZE else held


def _backwards(sections: Iterator[Section]) -> Iterator[Section]:
    """Holds the text compressed until its end is reached, since files can be long."""
    batches = []
    while batch := list(islice(sections, 200)):
        packed = zlib.compress("\0".join([text for _, text in batch]).encode(), 1)
        batches.append(([line for line, _ in batch], packed))
    for lines, packed in reversed(batches):
        yield from reversed(
            [*zip(lines, zlib.decompress(packed).decode().split("\0"), strict=True)]
        )


def _line_too_long(line: int, limit: int) -> BadFile:
    return BadFile(f"A line is longer than the limit of {limit:,} characters.", line, "too_large")


def _encoding_of(start: bytes) -> str:
    for mark, encoding in (
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ):
        if start.startswith(mark):
            return encoding
    # Every format is mostly ASCII, so in UTF-16 nearly every second byte is zero.
    even, odd = start[0:1024:2], start[1:1024:2]
    if odd.count(0) - even.count(0) > len(odd) // 2:
        return "utf-16-le"
    if even.count(0) - odd.count(0) > len(even) // 2:
        return "utf-16-be"
    return _UTF8


def _end_of_last_line(data: bytes, encoding: str) -> int:
    feed, carriage_return = "\n".encode(encoding), "\r".encode(encoding)
    width = len(feed)
    # A carriage return at the very end may be the first half of CRLF.
    for mark, before in ((feed, len(data)), (carriage_return, len(data) - width)):
        at = data.rfind(mark, 0, before)
        while at > 0 and at % width:
            at = data.rfind(mark, 0, at + width - 1)
        if at >= 0:
            return at + width
    return 0


def _decode(data: bytes, encoding: str) -> str:
    if encoding != _UTF8:
        text = data.decode(encoding, "replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            # Line by line, since people join files that were saved in different encodings.
            text = "".join([_decode_line(line) for line in data.splitlines(keepends=True)])
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Joined files have byte-order marks inside them; a crash leaves zeros; DOS ends with Ctrl-Z.
    for stray in "\ufeff\0\x1a":
        if stray in text:  # far quicker than a `replace` that finds nothing
            text = text.replace(stray, "")
    return text


def _read_again(line: str) -> str:
    """Undo the opening of UTF-8 as Windows-1252."""
    if line.isascii():
        return line
    try:
        pieces = [each.encode("latin-1" if each <= "\xff" else "cp1252") for each in line]
        return b"".join(pieces).decode("utf-8-sig")
    except UnicodeError:
        return line


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
