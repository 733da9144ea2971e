"""Every format that is read or written."""

from typing import Final

from poker.formats.base import Reader, Writer
from poker.formats.ohh import reader as ohh_reader
from poker.formats.ohh import writer as ohh_writer
from poker.formats.pokernow import export, ledger, log

# The first to recognise a file reads it.
READERS: Final[tuple[Reader, ...]] = (
    log.READER,
    export.READER,
    ledger.READER,
    ohh_reader.READER,
)

WRITERS: Final[dict[str, Writer]] = {
    "ohh": ohh_writer.WRITER,
}
