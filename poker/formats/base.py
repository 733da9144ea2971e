"""What a format gives to this package: a Reader, a Writer or both."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from poker.formats.text import FindStarts, Text
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import Verdict


class Document:
    """Something a file holds that is not a hand: a tournament's result, a ledger."""

    def describe(self) -> str:
        """What this is, to follow "This is": `a PokerNow ledger of 8 players`."""
        raise NotImplementedError


Item: TypeAlias = HandRecord | Unreadable | Document


class Reader(NamedTuple):
    name: str
    title: str
    """For people, in the plural: `PokerNow logs`."""
    recognises: Callable[[str], bool]
    """Judges by the start of the text."""
    read: Callable[[Text], Iterator[Item]]
    """Gives hands in index order, and an Unreadable for each bad one. May raise BadFile."""
    find_starts: FindStarts | None = None
    """Set by a reader that gives one item for each of `Text.sections`, so a file can be cut."""
    is_newest_first: Callable[[str], bool] | None = None
    """Set by such a reader if, judging by the start of the text, it may read backwards."""


class Inexpressible(ValueError):
    """A hand that a format cannot hold at all. The message says why."""


class Writer(NamedTuple):
    name: str
    extension: str
    """Of a file of several hands, without the dot."""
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
