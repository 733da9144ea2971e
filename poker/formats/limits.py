"""Limits how much a file may hold. Each limit sits far above real use, and the docs list them."""

import zipfile
import zlib
from typing import Final

MEBIBYTE: Final = 1 << 20

MAX_FILE_BYTES: Final = 512 * MEBIBYTE
MAX_UNPACKED_BYTES: Final = 1024 * MEBIBYTE
MAX_WHOLE_BYTES: Final = 64 * MEBIBYTE
"""For what cannot be streamed: a log written newest first, JSON, an archive in an archive."""
MAX_ENTRIES: Final = 20_000
MAX_ARCHIVE_DEPTH: Final = 3
MAX_LINE_LENGTH: Final = 100_000
MAX_HAND_LENGTH: Final = 200_000

READ_ERRORS: Final = (OSError, EOFError, zipfile.BadZipFile, zlib.error)
"""What reading a damaged file raises, inside an archive or not."""


class BadFile(ValueError):
    """Raised when a file can be read no further. `read` reports it as the file's last item."""

    def __init__(self, message: str, line: int = 0, code: str = "unreadable") -> None:
        super().__init__(message)
        self.line = line
        self.code = code


def too_large(what: str, limit: int) -> BadFile:
    return BadFile(f"{what} is larger than the limit of {limit // MEBIBYTE} MiB.", code="too_large")


def hand_too_long(line: int) -> BadFile:
    message = f"A hand is longer than the limit of {MAX_HAND_LENGTH:,} characters."
    return BadFile(message, line, "too_large")
