"""Turns the bytes of a history or a sheet into text."""

import codecs
import math
from collections.abc import Collection, Sequence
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
_UNICODE: Final = (UTF8, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_UNICODE_SAMPLE: Final = 1024
_SHORTEST_SAMPLE: Final = 256
_TIDY: Final = 0.05  # the most disorder, on the library's scale, that speaks for an encoding
_AS_ASCII: Final = bytes(range(128)).ljust(256, b"x")
_COMMON_WORDS: Final = ("hand", "dat", "play", "seat", "20")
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


def guess_encoding(sample: bytes, among: Sequence[str], known_words: Collection[str] = ()) -> str:
    """Return the encoding that spells most of the known words, or else gives tidy text.

    Names alone often read equally well in two code pages, so `among` is in order of preference.
    """
    import charset_normalizer  # late, since files in UTF-8 do without it

    # The library passes no judgement on a few letters, and would dismiss cards as too messy.
    matches = charset_normalizer.from_bytes(
        sample * (1 + _SHORTEST_SAMPLE // (len(sample) + 1)),
        cp_isolation=list(among),
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    scores = {}
    for match in matches:
        text = str(match).lower()
        score = sum(word in text for word in known_words), match.chaos <= _TIDY
        for name in match.could_be_from_charset:
            scores[codecs.lookup(name).name] = score
    return max(among, key=lambda name: scores.get(codecs.lookup(name).name, (-1, False)))


def unicode_encoding(start: bytes) -> str:
    """Return the UTF-16 or 32, with its byte order, of a file with this start, or else UTF-8."""
    # Only zero bytes tell these apart. Masking the high ones leaves no character cut in two.
    sample = start[: min(len(start) // 4 * 4, _UNICODE_SAMPLE)].translate(_AS_ASCII)
    has_zeros = b"\0" in sample.strip(b"\0")  # a crash pads either end with them
    return guess_encoding(sample, _UNICODE, _COMMON_WORDS) if has_zeros else UTF8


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
