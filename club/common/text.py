"""Users' text, made fit to store and to compare."""

import re
import unicodedata

from club.common.errors import Invalid

NAME_LENGTH = 100
NAMELESS = "?"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# What chat apps and spreadsheets leave in copied text: byte-order and direction marks.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")  # phones curl quotes as one types
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def storable(text: str) -> str:
    """The text with U+FFFD for each NUL and lone surrogate, which databases refuse."""
    return _UNSTORABLE.sub("\ufffd", text)


def site_name(text: str) -> str:
    """A name from a file, which is never refused: one odd name must not stop an import."""
    return _CONTROLS.sub("\ufffd", text.strip())[:NAME_LENGTH] or NAMELESS


def clean_name(text: str, *, field: str = "name") -> str:
    """A name that someone typed, without stray spaces; raises Invalid."""
    name = unicodedata.normalize("NFC", _spaced(text))
    if not name:
        raise Invalid("A name cannot be empty.", field=field)
    if len(name) > NAME_LENGTH:
        raise Invalid(
            f"A name has at most {NAME_LENGTH} characters: {storable(name[:20])}…", field=field
        )
    if _CONTROLS.search(name):
        raise Invalid("A name cannot hold control characters.", field=field)
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, curly quotes or Unicode form."""
    return unicodedata.normalize("NFKC", _spaced(name)).casefold().translate(_STRAIGHT)


def alphabetical(name: str) -> str:
    """A key that puts Šárka among the S's, not after Z."""
    return without_accents(name_key(name))


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _spaced(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())
