import sys
from collections.abc import Iterable, Iterator

import click

from burncard.inputs import INPUT_PATH, hands_in, input_files, printable
from poker import formats
from poker.formats.pokernow import log
from poker.formats.pokernow.own_cards import exporter_ids, place_own_cards
from poker.record import HandRecord, Unreadable


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--to", required=True, type=click.Choice(sorted(formats.WRITERS)), help="The format.")
def command(files: tuple[str, ...], to: str) -> None:
    """Write hands to standard output in another format.

    Each FILE is a file, a folder, a zip archive, or - for standard input. Whatever the format
    cannot express is reported on standard error. The exit status is 1 if a hand was unreadable
    or if none could be written, and 0 otherwise.
    """
    conversion = Conversion()
    written = 0
    for text in formats.write(conversion.records(input_files(files)), to, conversion.report):
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        written += 1
    sys.stdout.buffer.flush()
    sys.exit(conversion.has_unreadable or not written)


class Conversion:
    """Remembers where the hands in flight came from, so that a loss can name its place."""

    def __init__(self) -> None:
        self.has_unreadable = False
        self._places: dict[int, str] = {}

    def records(self, files: Iterable[formats.File]) -> Iterator[HandRecord]:
        index = 0
        for file in files:
            for hand in _with_own_cards(file):
                if isinstance(hand, Unreadable):
                    self.has_unreadable = True
                    _warn(f"{_place(file.name, hand.line)}: unreadable: {hand.message}")
                    continue
                self._places[index] = _place(file.name, hand.source.line)
                self._places.pop(index - 2, None)  # the writer looks one hand ahead at most
                index += 1
                yield hand

    def report(self, loss: formats.Loss) -> None:
        hand = f"hand {loss.hand_id}: " if loss.hand_id else ""
        outcome = "left out" if loss.whole_hand else "written in part"
        _warn(f"{self._places[loss.hand_index]}: {hand}{outcome}: {loss.message}")


def _with_own_cards(file: formats.File) -> Iterable[HandRecord | Unreadable]:
    """Only a PokerNow log as a whole can tell whose cards `Your hand is` gives."""
    if formats.recognise(file.content) != log.READER.name:
        return hands_in(file)
    hands = list(hands_in(file))
    ids = exporter_ids([hand for hand in hands if isinstance(hand, HandRecord)])
    return [place_own_cards(hand, ids) if isinstance(hand, HandRecord) else hand for hand in hands]


def _place(name: str, line: int) -> str:
    return f"{name}:{line}" if line else name


def _warn(message: str) -> None:
    click.echo(printable(message), err=True)
