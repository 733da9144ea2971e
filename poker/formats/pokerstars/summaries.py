"""Reads PokerStars tournament summaries: as text, as a mail, or as a player's archive page."""

import html
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Final

from poker.formats.base import FormatReader, Item
from poker.formats.currencies import CODES, PLAY_MONEY
from poker.formats.lines import fault_at
from poker.formats.numbering import POKERSTARS
from poker.formats.pokerstars.header import read_time
from poker.formats.pokerstars.words import MONEY, read_money
from poker.formats.results import Finish, TournamentResult
from poker.formats.text import Text
from poker.formats.times import in_utc
from poker.history.record import Unreadable

_TITLE: Final = re.compile(r"\W?PokerStars (?:Home Game )?Tournament #(\d{1,20}),? ?(.{0,200})")
_FINISH: Final = re.compile(r"(\d{1,7}): (.+?)(?: \[(\d{1,4})\])? \((?:[^()]|\([^()]*\))*\),(.*)")
_PLAYERS: Final = re.compile(r"(\d{1,7}) players")
_PRIZE: Final = re.compile(rf"({MONEY})(?: \(|$| [A-Z]{{3}}\b)")
_BUY_IN: Final = re.compile(rf"Buy-In: ({MONEY}(?:/{MONEY})*)(?: ([A-Za-z]+))?")
_GREETING: Final = re.compile(r"Dear (.+),")
_OWN_PLACE: Final = re.compile(r"You finished (?:the tournament )?in (\d{1,7})\w\w place")
_AWARD: Final = re.compile(rf"({MONEY}) award")
_MAIL_ESCAPES: Final = re.compile(r"(?:=[89A-F][0-9A-F]){2,}")
_TAG: Final = re.compile(r"<[^<>]*>")
_LINE_BREAK: Final = re.compile(r"<(?:br|/p|/div)\b[^<>]*>\n?", re.I)
_OWNER: Final = re.compile(r"TOURNEYS: &lt;(.{1,100}?)&gt;")
_LONGEST_LINE: Final = 400


def _is_summary(head: str) -> bool:
    return bool(_TITLE.search(head)) or _is_archive(head)


def _is_archive(head: str) -> bool:
    return bool(_OWNER.search(head)) and "<th>Tourney</th>" in head


def _read(text: Text) -> Iterator[Item]:
    document = text.whole()
    if _is_archive(text.head):
        yield from _read_archive(document)
        return
    if re.search(r"<(?:html|body|pre|br)\b", text.head, re.I):
        document = html.unescape(_TAG.sub("", _LINE_BREAK.sub("\n", document)))
    lines = [line.strip().lstrip("> ")[:_LONGEST_LINE] for line in document.split("\n")]
    titles = [(at, title) for at, line in enumerate(lines) if (title := _TITLE.match(line))]
    ends = [at for at, _ in titles[1:]] + [len(lines)]
    for (start, title), end in zip(titles, ends, strict=False):
        yield _read_summary(title, lines[start:end], start + 1)


def _read_summary(title: re.Match[str], lines: list[str], first_line: int) -> Item:
    result = TournamentResult(
        site=POKERSTARS,
        tournament_id=title[1],
        game=title[2],
        started_at=None,
        entries=0,
        buy_in=0,
        fee=0,
        currency="",
        finishes=[],
        line=first_line,
    )
    for number, line in enumerate(lines, first_line):
        try:
            _read_line(result, line)
        except ValueError as error:
            return Unreadable(fault_at(error, line), number)
    result.finishes = result.finishes or _own_finish("\n".join(lines))
    if not result.finishes:
        return Unreadable("The summary lists no players.", first_line)
    result.entries = max(result.entries, len(result.finishes))  # re-entries are not "players"
    return result


def _read_line(result: TournamentResult, line: str) -> None:
    if re.match(r"\d+: ", line):
        result.finishes.append(_finish(line))
    elif players := _PLAYERS.fullmatch(line):
        result.entries = int(players[1])
    elif line.startswith("Tournament started"):
        result.started_at = read_time(line)
    elif buy_in := _BUY_IN.match(line):
        parts = [read_money(part) for part in buy_in[1].split("/")]
        result.fee = parts.pop() if len(parts) > 1 else 0
        result.buy_in = sum(parts)  # with any bounty
        result.currency = buy_in[2] or CODES.get(buy_in[1][0], PLAY_MONEY)


def _finish(line: str) -> Finish:
    found = _FINISH.fullmatch(line)
    if found is None or not int(found[1]):
        raise ValueError("A place should read like '1: Eva (Prague), $10.00 (50%)'.")
    outcome = found[4].strip()
    prize = _PRIZE.match(outcome)
    return Finish(
        name=_MAIL_ESCAPES.sub(_unescaped, found[2]),
        place=None if outcome.startswith("still playing") else int(found[1]),
        prize=read_money(prize[1]) if prize else 0,
        entry=int(found[3] or 1),
    )


def _unescaped(escapes: re.Match[str]) -> str:
    """Decode a mail's escapes, which write `ø` as `=C3=B8`."""
    try:
        return bytes.fromhex(escapes[0].replace("=", "")).decode()
    except UnicodeDecodeError:
        return escapes[0]


def _own_finish(mail: str) -> list[Finish]:
    """Return the reader's own place, which is all that a mail sent at elimination tells."""
    name, place, award = _GREETING.search(mail), _OWN_PLACE.search(mail), _AWARD.search(mail)
    if name is None or place is None:
        return []
    try:
        return [Finish(name[1], int(place[1]), read_money(award[1]) if award else 0)]
    except ValueError:
        return []


def _read_archive(page: str) -> Iterator[Item]:
    """Yield a result for each row, with the place of the archive's owner alone."""
    owner = _OWNER.search(page)
    name = html.unescape(owner[1]) if owner else ""
    columns: list[str] = []
    line = 1
    for row in re.split(r"(?i)(?=<tr\b)", page):
        cells = [_plain(cell) for cell in re.split(r"(?i)(?=<t[dh][ >])", row)[1:]]
        if "Tourney" in cells:
            columns = cells
        elif row.startswith('<tr id="row_'):
            try:
                yield _archived(dict(zip(columns, cells, strict=False)), name, line)
            except (KeyError, ValueError) as error:
                yield Unreadable(f"A tournament's row cannot be read: {str(error)[:120]}", line)
        line += row.count("\n")


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup)).strip()


def _archived(row: dict[str, str], name: str, line: int) -> TournamentResult:
    stated = row["Date/Time"]
    started_at = read_time(stated) or in_utc(
        datetime.strptime(_in_24_hours(stated), "%m/%d/%Y %H:%M:%S").replace(tzinfo=UTC)
    )
    place = int(row["Place"])
    return TournamentResult(
        site=POKERSTARS,
        tournament_id=row["Tourney"],
        game=row["Game"],
        started_at=started_at,
        entries=int(row["Entries"]),
        buy_in=read_money(row["Buy-In"]),
        fee=read_money(row["Rake"]),
        currency=row["Currency"],
        finishes=[Finish(name, place if place > 0 else None, read_money(row["Prize"]))],
        line=line,
    )


def _in_24_hours(stated: str) -> str:
    """Rewrite a time with AM or PM. Only that American form says which number is the month."""
    found = re.fullmatch(r"(\S+) (\d\d?)(:\d\d:\d\d) ([AP])M", stated)
    if found is None:
        raise ValueError(f"{stated!r} is not a time such as 1/7/2008 3:07:35 AM.")
    return f"{found[1]} {int(found[2]) % 12 + (12 if found[4] == 'P' else 0)}{found[3]}"


READER: Final = FormatReader(
    "pokerstars-summary", "PokerStars tournament summaries", _is_summary, _read
)
