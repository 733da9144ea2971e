"""A cell's text as it was meant, and the text of a file that Windows saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Collection
from typing import Final

from poker.formats.limits import BadFile
from poker.formats.text import Text
from poker.league.sheets.base import Choices, SheetError

_CENTRAL: Final = "áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž ąćęłńóśźż áéíóöőúüű čćđšž ăâîşţ äöüß"
_WESTERN: Final = "àâçéèêëîïôœùûü áéíñóúü áàâãçéêíóôõú àèéìòù æøåé åäöé áðéíóúýþæö äöüß"
ENCODINGS: Final = {
    "windows-1250": _CENTRAL.split(),
    "windows-1252": _WESTERN.split(),
    "windows-1251": [],
}
"""Each code page, with the accented letters of each of its languages. The first is the default."""

_COLOUR_CODE: Final = re.compile(r"\x1b\[[0-9;]*m")
_UNSEEN: Final = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\ufffe\uffff]")
_WORD: Final = re.compile(r"[^\W\d_]+")
_CYRILLIC_WORD: Final = re.compile("[\u0400-\u04ff]{4,}")
# Western letters as Windows-1250 shows them, where no central language would have them.
_MISPLACED: Final = re.compile("ř[rnlj]|[jb]řr|ń[aeo]|[lr]č[sn]e?\\b|ě\\b(?<![dtnbpvm]ě)")


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and no control characters."""
    text = " ".join(_UNSEEN.sub(" ", _COLOUR_CODE.sub("", text)).split())
    # Exports put an apostrophe before text that would otherwise be run as a formula.
    if text[:1] == "'" and text[1:2] in tuple("=+-@"):
        text = text[1:]
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """What two spellings of one heading, event or word have in common."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".: ")


def decode(data: bytes, choices: Choices, notes: list[str]) -> str:
    if _needs_code_page(data):
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        legacy = b"".join(line for line in lines if not _is_utf8(line))
        encoding = choices.encoding or _code_page(legacy, choices.known_names)
        if not choices.encoding:
            notes.append(f"Read as {encoding.title()}. If names look wrong, choose the encoding.")
        data = b"".join(
            line if _is_utf8(line) else line.decode(encoding, "replace").encode() for line in lines
        )
    try:
        return Text(io.BytesIO(data)).whole()
    except BadFile as error:
        raise SheetError("unreadable_sheet", str(error)) from None


def _needs_code_page(data: bytes) -> bool:
    has_mark = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return not (has_mark or data.count(0) > len(data) // 4 or _is_utf8(data))


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _code_page(data: bytes, known_names: Collection[str]) -> str:
    """The one that spells most of the club's names, or else fits one language best.

    A list of names is too short for statistical detection, which guesses wildly on it.
    """
    known = {word for name in known_names for word in _WORD.findall(name.lower())}

    def fit(encoding: str) -> tuple[int, int]:
        text = data.decode(encoding, "replace").lower()
        words = {word for word in _WORD.findall(text) if not word.isascii()}
        letters = "".join(words)
        if alphabets := ENCODINGS[encoding]:
            native = max(sum(map(letters.count, alphabet)) for alphabet in alphabets)
            native -= len(_MISPLACED.findall(" ".join(words)))
        else:
            native = 2 * sum(len(word) for word in words if _CYRILLIC_WORD.fullmatch(word))
        return len(words & known), native

    return max(ENCODINGS, key=fit)
