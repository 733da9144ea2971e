"""Defines what a format provides: a reader, a writer or both."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from poker.formats.text import FindStarts, Text
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import Verdict


class Document:
    """Something a file holds that is not a hand: a tournament's result, a ledger."""

    def describe(self) -> str:
        """Return words to follow "This is", such as `a PokerNow ledger of 8 players`."""
        raise NotImplementedError


Item: TypeAlias = HandRecord | Unreadable | Document


class FormatReader(NamedTuple):
    name: str
    title: str
    """Names the format for people, in the plural: `PokerNow logs`."""
    recognises: Callable[[str], bool]
    """Says whether a text with this start is in the format."""
    read: Callable[[Text], Iterator[Item]]
    """Gives hands in index order, and an Unreadable for each bad one. May raise BadFile."""
    find_starts: FindStarts | None = None
    """Set by a reader that gives one item for each of `Text.sections`, so a file can be cut."""
    is_newest_first: Callable[[str], bool] | None = None
    """Set by such a reader if, judging by the start of the text, it may read backwards."""


class Inexpressible(ValueError):
    """Raised for a hand that a format cannot hold at all. The message says why."""


class FormatWriter(NamedTuple):
    name: str
    extension: str
    """The extension of a file of several hands, without the dot."""
    media_type: str
    write_hand: Callable[[HandRecord, Verdict, int | None, Callable[[str], None]], str]
    """Takes a hand, its audit, its number in the file (from 1; None if it is the only one)
    and a function to call with a sentence for each thing left out. May raise Inexpressible."""


class Loss(NamedTuple):
    """Something that a format could not express."""

    hand_index: int
    hand_id: str | None
    message: str
    whole_hand: bool
    """The hand was left out altogether."""
