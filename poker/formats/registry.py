"""Every format that is read or written."""

from typing import Final

from poker.formats.base import Reader, Writer

# The first to recognise a file reads it.
READERS: Final[tuple[Reader, ...]] = ()

WRITERS: Final[dict[str, Writer]] = {}
