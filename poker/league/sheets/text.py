"""Decodes a CSV file, and tidies the text of its cells."""

import io
import re
import unicodedata
from collections.abc import Collection
from typing import Final

from poker.formats.limits import BadFile
from poker.formats.text import Text
from poker.league.sheets.base import Choices, SheetError
from poker.text import CODE_PAGES, guess_code_page

_COLOUR_CODE: Final = re.compile(r"\x1b\[[0-9;]*m")
_UNSEEN: Final = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Return the text on one line, with single spaces, composed accents and no control codes."""
    text = " ".join(_UNSEEN.sub(" ", _COLOUR_CODE.sub("", text)).split())
    # Exports put an apostrophe before text that would otherwise be run as a formula.
    if text[:1] == "'" and text[1:2] in tuple("=+-@"):
        text = text[1:]
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """Return the form in which two spellings of one heading, event or word are equal."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".: ")


def decode(data: bytes, choices: Choices, notes: list[str]) -> str:
    """Return the text of a CSV file, and add a note if its code page had to be guessed."""

    def choose_code_page(sample: bytes) -> str:
        if choices.encoding:
            return choices.encoding
        encoding = _spelling_of(choices.known_names, sample) or guess_code_page(sample)
        notes.append(f"Read as {encoding.title()}. If names look wrong, choose the encoding.")
        return encoding

    try:
        return Text(io.BytesIO(data), choose_code_page=choose_code_page).whole()
    except BadFile as error:
        raise SheetError("unreadable_sheet", str(error)) from None


def _spelling_of(names: Collection[str], sample: bytes) -> str | None:
    """Return the code page in which the sample has most of the club's names, unless they tie."""
    texts = {page: sample.decode(page, "replace").lower() for page in CODE_PAGES}
    found = {page: sum(name.lower() in text for name in names) for page, text in texts.items()}
    best = [page for page in CODE_PAGES if found[page] == max(found.values())]
    return best[0] if len(best) == 1 else None
