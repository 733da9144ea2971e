"""Turns the bytes of a history or a sheet into text."""

import codecs
from typing import Final

ENCODINGS: Final = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-32": "UTF-32",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "windows-1252": "Western European (Windows-1252)",
}
"""The encodings that are told apart unaided, each with its label for a menu."""

# Python lists these as text encodings, but they are ways of escaping, in which no file is saved.
_ESCAPES: Final = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


class UnknownEncoding(ValueError):
    """Raised for a name that no encoding of text files has."""


def check_encoding(name: str) -> str:
    """Return the standard name of an encoding, or raise UnknownEncoding."""
    try:
        "\n".encode(name)  # refuses codecs that are not for text, such as base64
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        codec = None
    if codec is None or codec in _ESCAPES:
        raise UnknownEncoding(
            f"{name[:40]!r} is not a known text encoding. Try one of {', '.join(ENCODINGS)}."
        )
    return codec.removesuffix("-sig")
