"""The `convert` command, which writes hand histories in another format."""

import sys
from collections.abc import Iterable, Iterator

import click

from burncard.cli.inputs import INPUT_PATH, encoding_option, hands_in, input_files
from burncard.cli.terminal import fault_line, zone_line
from poker import formats
from poker.formats.pokernow.own_cards import with_own_cards
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import UNREADABLE, Finding


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--to", required=True, type=click.Choice(sorted(formats.WRITERS)), help="The format.")
@encoding_option
def command(files: tuple[str, ...], to: str, encoding: str) -> None:
    """Write hands to standard output in another format.

    Each FILE is a file, a folder, a zip archive, or - for standard input. Whatever the format
    cannot express is reported on standard error. The exit status is 1 if a hand was unreadable
    or if none could be written, and 0 otherwise.
    """
    conversion = Conversion(encoding)
    written = 0
    for text in formats.write(conversion.records(input_files(files)), to, conversion.report):
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        written += 1
    sys.stdout.buffer.flush()
    sys.exit(conversion.has_unreadable or not written)


class Conversion:
    """Remembers where the hands in flight came from, so that a loss can name its place."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self.has_unreadable = False
        self._places: dict[int, tuple[str, int]] = {}

    def records(self, files: Iterable[formats.File]) -> Iterator[HandRecord]:
        index = 0
        for file in files:
            has_warned = False
            for hand in with_own_cards(hands_in(file, self._encoding)):
                if isinstance(hand, Unreadable):
                    self.has_unreadable = True
                    _warn(file.name, hand.hand_id, UNREADABLE, hand.finding)
                    continue
                if hand.source.zone_is_unknown and not has_warned:
                    click.echo(zone_line(file.name, hand.source), err=True)
                    has_warned = True
                self._places[index] = file.name, hand.source.line
                self._places.pop(index - 2, None)  # the writer looks one hand ahead at most
                index += 1
                yield hand

    def report(self, loss: formats.Loss) -> None:
        name, line = self._places[loss.hand_index]
        outcome = "left out" if loss.whole_hand else "written in part"
        _warn(name, loss.hand_id, outcome, Finding("inexpressible", loss.message, line=line))


def _warn(file: str, hand_id: str | None, status: str, finding: Finding) -> None:
    click.echo(fault_line(file, hand_id, status, finding), err=True)
