"""Files that we do not read, known well enough to say what they are."""

import re
from typing import Final

_SITES: Final = (
    ("888poker", r"\*{5} (?:888|Pacific|Cassava|LuckyAce).{0,30} Hand History"),
    ("Bovada or Ignition", r"(?:Bovada|Bodog|Ignition)\S* (?:\w+ )?Hand #"),
    ("Winamax", r"Winamax Poker - "),
    ("partypoker", r"\*{5} Hand History [Ff]or Game "),
    ("iPoker", r"<session sessioncode=|<game gamecode=|^GAME #\d+ Version"),
    ("the Winning Poker Network", r"^(?:Game )?Hand #\d+ - |^Game started at: "),
    ("Full Tilt Poker", r"^(?:Full Tilt Poker|FullTiltPoker) Game #\d+: .*Table "),
    ("Absolute Poker", r"^Stage #\w+: "),
    ("Unibet", r"^Unibet Hand #|^Game #\d+: Table "),
)
_NOT_TEXT: Final = (
    ("%PDF-", "a PDF document"),
    ("{\\rtf", "a rich-text document"),
    ("Rar!", "a RAR archive"),
    ("7z¼¯", "a 7z archive"),
    ("\x1f\u2039", "a gzip archive"),
    ("\u2030PNG", "a picture"),
    ("ÿØÿ", "a picture"),
    ("ÐÏ\x11à", "an old workbook or document"),
)
_NEAR_MISSES: Final = (
    (
        r"\s{0,200}[^\n]{0,20}PokerStars[^\n]{0,30}\d{9}",
        "a PokerStars file in another language; set its hand histories to be saved in English",
    ),
    (r"\s{0,200}Tournament #\d+, [^\n]*\n\s*Buy-in: ", "a GGPoker tournament summary"),
)


def other_site(head: str) -> str | None:
    """The site whose own layout this text is in, if it is one that we do not read."""
    return next((site for site, mark in _SITES if re.search(mark, head, re.MULTILINE)), None)


def other_kind(head: str) -> str | None:
    """What a file is, if it is not plain text at all, or from a site that we read otherwise."""
    kinds = [kind for mark, kind in _NOT_TEXT if head.startswith(mark)]
    kinds += [kind for mark, kind in _NEAR_MISSES if re.match(mark, head)]
    return kinds[0] if kinds else None
