"""From a stream of bytes to hands, whatever the format."""

from collections.abc import Iterator
from typing import IO

from poker.formats.base import Item, Reader
from poker.formats.limits import BadFile
from poker.formats.other_sites import other_kind, other_site
from poker.formats.registry import READERS
from poker.formats.text import WHOLE_FILE, Piece, Text
from poker.record import Unreadable


def read(content: IO[bytes] | Unreadable, piece: Piece = WHOLE_FILE) -> Iterator[Item]:
    """A file's hands in index order, or its documents. Gives at least one item; never raises."""
    if isinstance(content, Unreadable):
        yield content
        return
    is_empty = True
    try:
        text = Text(content, piece)
        for item in _reader_of(text).read(text):
            is_empty = False
            yield item
    except BadFile as fault:
        yield Unreadable(str(fault), fault.line, code=fault.code)
    else:
        if is_empty:
            yield Unreadable("There is no hand in this file.", code="no_hands")


def recognise(content: IO[bytes] | Unreadable) -> str | None:
    """The name of the file's format, or None if `read` would refuse the file."""
    try:
        return None if isinstance(content, Unreadable) else _reader_of(Text(content)).name
    except BadFile:
        return None


def cut(content: IO[bytes] | Unreadable, hands: int) -> list[Piece]:
    """Pieces of about this many hands which, read in any order, give what the whole file gives.

    A format whose hands depend on one another comes as one piece.
    """
    pieces, last = [], WHOLE_FILE
    try:
        if isinstance(content, Unreadable):
            return [last]
        text = Text(content)
        find_starts = _reader_of(text).find_starts
        if find_starts is None:
            return [last]
        held = 0
        for chunk in text.chunks():
            starts = len(find_starts(chunk.text))
            if starts and held >= hands:
                pieces.append(last._replace(hands=held))
                last, held = Piece(chunk.offset, chunk.line, last.first_index + held), 0
            held += starts
    except BadFile:
        pass  # Whoever reads the last piece meets the same fault, and reports it.
    return [*pieces, last]


def _reader_of(text: Text) -> Reader:
    for reader in READERS:
        if reader.recognises(text.head):
            return reader
    if not text.head.strip():
        raise BadFile("The file is empty.", code="no_hands")
    known = f"Burncard reads {', '.join(reader.title for reader in READERS)}, and zip archives."
    if site := other_site(text.head):
        raise BadFile(f"This is a file of {site}, which is not read. {known}", code="other_site")
    kind = other_kind(text.head) or "not a hand history in a known format"
    raise BadFile(f"This is {kind}. {known}", code="unknown_format")
