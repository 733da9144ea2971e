"""Reads and writes hand histories: `files` opens archives, `read` gives hands, `write` text."""

from poker.formats.archives import File, files, is_clutter
from poker.formats.base import Document, Item, Loss
from poker.formats.reading import cut, read
from poker.formats.registry import WRITERS
from poker.formats.results import Finish, TournamentResult
from poker.formats.text import Piece
from poker.formats.writing import file_extension, write

__all__ = [
    "WRITERS",
    "Document",
    "File",
    "Finish",
    "Item",
    "Loss",
    "Piece",
    "TournamentResult",
    "cut",
    "file_extension",
    "files",
    "is_clutter",
    "read",
    "write",
]
