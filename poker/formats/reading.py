"""Turns a stream of bytes into hands, whatever the format."""

from collections.abc import Iterator
from typing import IO

from poker.formats.base import FormatReader, Item
from poker.formats.limits import BadFile
from poker.formats.other_sites import other_kind, other_site
from poker.formats.registry import READERS
from poker.formats.text import WHOLE_FILE, FindStarts, Piece, Text
from poker.history.record import Unreadable


def read(
    content: IO[bytes] | Unreadable, piece: Piece = WHOLE_FILE, encoding: str = ""
) -> Iterator[Item]:
    """Yield a file's hands in index order, or its documents: always at least one item.

    A bad file gives an Unreadable. `encoding` overrules the guess; an unknown one is a ValueError.
    """
    if isinstance(content, Unreadable):
        yield content
        return
    is_empty = True
    try:
        text = Text(content, piece, encoding)
        for item in _reader_of(text).read(text):
            is_empty = False
            yield item
    except BadFile as fault:
        yield Unreadable(str(fault), fault.line, code=fault.code)
    else:
        if is_empty:
            yield Unreadable("There is no hand in this file.", code="no_hands")


def cut(content: IO[bytes] | Unreadable, hands: int, encoding: str = "") -> list[Piece]:
    """Return pieces of about this many hands which, read in any order, give the whole file's.

    A format whose hands depend on one another comes as one piece.
    """
    try:
        if not isinstance(content, Unreadable):
            text = Text(content, encoding=encoding)
            reader = _reader_of(text)
            if reader.find_starts:
                is_backwards = bool(reader.is_newest_first and reader.is_newest_first(text.head))
                return _pieces(text, reader.find_starts, hands, is_backwards) or [WHOLE_FILE]
    except BadFile:
        pass  # Whoever reads the whole file meets the same fault, and reports it.
    return [WHOLE_FILE]


def _pieces(text: Text, find_starts: FindStarts, hands: int, is_backwards: bool) -> list[Piece]:
    runs: list[tuple[int, int, int]] = []
    for chunk in text.chunks():
        if starts := len(find_starts(chunk.text)):
            is_full = not runs or runs[-1][2] >= hands
            offset, line, held = (chunk.offset, chunk.line, 0) if is_full else runs.pop()
            runs.append((offset, line, held + starts))
    pieces, index = [], 0
    for offset, line, held in reversed(runs) if is_backwards else runs:
        pieces.append(Piece(offset, line, index, held))
        index += held
    return pieces if len(pieces) > 1 else []


def _reader_of(text: Text) -> FormatReader:
    for reader in READERS:
        if reader.recognises(text.head):
            return reader
    if not text.head.strip():
        raise BadFile("The file is empty.", code="no_hands")
    titles = dict.fromkeys(reader.title for reader in READERS)
    known = f"Burncard reads {', '.join(titles)}, and zip archives of these."
    if site := other_site(text.head):
        raise BadFile(f"This is a file of {site}, which is not read. {known}", code="other_site")
    kind = other_kind(text.start, text.head) or "not a hand history in a known format"
    raise BadFile(f"This is {kind}. {known}", code="unknown_format")
