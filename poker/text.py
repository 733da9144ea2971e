"""Turns the bytes of a history or a sheet into text."""

import codecs
from contextlib import suppress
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

UTF8: Final = "utf-8"
CODE_PAGES: Final = ("windows-1250", "windows-1252", "windows-1251")
_BYTE_ORDER_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_UNGARBLING: Final = [("encode", "sloppy-windows-1252"), ("decode", UTF8)]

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


def guess_code_page(sample: bytes) -> str:
    """Return the code page in which these lines, which are not UTF-8, read most like words."""
    import chardet  # late, since files in UTF-8 do without it

    guess = chardet.detect(sample, include_encodings=CODE_PAGES)
    return (guess["encoding"] or "windows-1252").lower()


def unicode_encoding(start: bytes) -> str:
    """Return the UTF-16 or 32, with its byte order, of a file with this start, or else UTF-8."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Every second byte of UTF-16 is zero here. chardet takes such a file of figures for binary.
    even, odd = start[0:1024:2], start[1:1024:2]
    if abs(even.count(0) - odd.count(0)) > len(even) // 2:
        return "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le"
    return UTF8


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def ungarble(text: str) -> str:
    """Repair each line that a program saved after it had opened UTF-8 as Windows-1252."""
    import ftfy  # late, since it is slow to load

    lines = text.split("\n")
    for at, line in enumerate(lines):
        # ftfy's own judgement would repair a name such as Åsa on some lines, and not on others.
        with suppress(UnicodeError):
            lines[at] = ftfy.apply_plan(line, _UNGARBLING)
    return "\n".join(lines)
