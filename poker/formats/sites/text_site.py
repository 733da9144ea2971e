"""Makes a reader of a site's phrases, for hands that run from a heading over seats to the play."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Final

from poker.cards.deck import parse_cards
from poker.engine.player import Seat
from poker.formats import handlers
from poker.formats.base import FormatReader, Item
from poker.formats.builder import HandBuilder
from poker.formats.currencies import PLAY_MONEY, currency_in
from poker.formats.lines import LineReader, Opening, fault_at, read_seats, split_lines
from poker.formats.phrases import Phrases, Said, Table
from poker.formats.sites import habits
from poker.formats.spelling import MONEY, find_time, read_amount, read_time
from poker.formats.text import Text
from poker.formats.times import run_backwards
from poker.history.record import BuyIn, HandRecord, Source, Unreadable, as_level

STAKES: Final = rf"(?P<low>{MONEY}) ?/ ?(?P<high>{MONEY})"
BUY_IN: Final = rf"(?P<prize>{MONEY}) ?\+ ?(?P<fee>{MONEY})"

_SEAT: Final = re.compile(
    rf"[Ss]eat ?([1-9][0-9]{{0,5}}): (.+) \( ?({MONEY})(?: in chips|, [^()]*)? ?\)(.*)"
)
_WAITING_SEAT: Final = re.compile(r"Seat ([1-9][0-9]?): (.+) will be allowed to play .*")
_STREET: Final = re.compile(r"\*+ (?:Dealing )?(?:\w+ )?(flop|turn|river)\b[ \d()]*\*+[ :]*", re.I)
_STUD_STREET: Final = re.compile(r"\b(?:fourth|fifth|sixth|seventh|[4-7]th|draw)\b", re.I)
_BAD_SEAT: Final = "A seat should have a name and a stack, like 'Seat 1: Eva (500)'."
_HEADING_LENGTH: Final = 400
_HEADING_LINES: Final = 10
_LONGEST_PREAMBLE: Final = 8000


class TextSite:
    """Reads one site's hands.

    `start` matches where a hand begins, and names its `id`. A file that matches `unless` is not
    read. Each of `heading` is looked for in the text before the seats, less the id and the time.
    It may name the `game`, its `limit`, the stakes `low` and `high`, the `table`, its `size`, the
    `button`, `play` for play money, the `tournament` (or `is_tournament`, without a number), its
    `level`, and its buy-in's `prize` and `fee`. `player` and `table` are a `LineReader`'s phrases.

    `games` respells the site's names of games, and `usual_limit` holds where none is named. A hand
    has `deal_mark` once at most, and is whole when it has `end_mark`, or else a winner. `prepare`
    may respell a hand's text, line for line. `seated` is called once the seats are read, and
    `finish` with the text once the play is.
    """

    def __init__(
        self,
        name: str,
        *,
        start: str,
        heading: Sequence[str],
        player: Table,
        table: Table,
        deal_mark: str,
        end_mark: str = "",
        unless: str = "",
        separator: str = " ",
        openings: Mapping[str, Opening] | None = None,
        games: Mapping[str, str] | None = None,
        usual_limit: str = "Fixed",
        house: frozenset[str] = habits.ONLINE_RULES,
        prepare: Callable[[str], str] | None = None,
        seated: Callable[[HandBuilder], None] | None = None,
        finish: Callable[[HandBuilder, str], None] | None = None,
    ) -> None:
        self._name = name
        self._start = re.compile(start)
        self._unless = unless
        # Without its id and its time, a heading recurs.
        self._facts_in: Callable[[str], dict[str, str]] = lru_cache(maxsize=256)(
            partial(_facts_in, heading)
        )
        # Compiling every site's phrases at once would slow the start of each command.
        self._line_reader: Callable[[], LineReader] = cache(
            partial(_line_reader, player, table, openings or {}, separator)
        )
        self._deal_mark = deal_mark
        self._end_mark = end_mark
        self._games = games or {}
        self._usual_limit = usual_limit
        self._house = house
        self._prepare = prepare
        self._seated = seated
        self._finish = finish

    def reader(self, title: str = "") -> FormatReader:
        return FormatReader(
            self._name.lower(),
            title or self._name,
            self._recognises,
            self._read,
            self._find_starts,
            self._is_newest_first,
        )

    def _recognises(self, head: str) -> bool:
        if self._start.search(head, 0, _LONGEST_PREAMBLE) is None:
            return False
        return not (self._unless and re.search(self._unless, head))

    def _find_starts(self, text: str) -> list[int]:
        starts = []
        for found in self._start.finditer(text):
            at = found.start()
            # A header may follow on a line that was cut off, or on the last of a joined file.
            before = text[max(0, at - 80) : at].rpartition("\n")[2]
            starts.append(at if before.strip(" >\t") else at - len(before))
        return starts

    def _is_newest_first(self, head: str) -> bool:
        times = []
        for start in islice(self._start.finditer(head), 20):
            at = start.start()
            try:
                times.append(read_time(head[at : at + _HEADING_LENGTH]))
            except ValueError:
                continue
        return run_backwards([time for time in times if time])

    def _read(self, text: Text) -> Iterator[Item]:
        is_backwards = self._is_newest_first(text.head)
        for line, section in text.sections(self._find_starts, backwards=is_backwards):
            yield self._read_hand(section, line)

    def _read_hand(self, section: str, first_line: int) -> HandRecord | Unreadable:
        start = self._start.search(section)
        hand_id = start["id"] if start else None
        section = self._prepare(section) if self._prepare else section
        lines = split_lines(section)
        source = Source(site=self._name, hand_id=hand_id, id_is_global=True, line=first_line)
        hand = HandBuilder(source, self._house)
        try:
            count = _heading_lines(lines)
            heading = [line[:_HEADING_LENGTH] for line in lines[:count] if line]
            self._read_heading(hand, "\n".join(heading[:_HEADING_LINES]))
            hand.line += count - 1
            self._read_play(hand, lines[count:], section)
            habits.settle(hand)
            return hand.record()
        except ValueError as error:
            return Unreadable(fault_at(error, lines[hand.line - first_line]), hand.line, hand_id)

    def _read_heading(self, hand: HandBuilder, heading: str) -> None:
        if start := self._start.search(heading):
            heading = heading[: start.start("id")] + heading[start.end("id") :]
        if time := find_time(heading):
            habits.set_time(hand, time)
            heading = heading[: time.start()] + heading[time.end() :]
        said = self._facts_in(heading)
        if not said.get("game"):
            raise ValueError("The heading does not name a game and its stakes.")
        game, source = said["game"], hand.source
        habits.set_game(hand, self._games.get(game, game), said.get("limit") or self._usual_limit)
        if said.get("low"):
            habits.set_stakes(hand, read_amount(said["low"]), read_amount(said["high"]))
        hand.button = int(said.get("button") or 0)
        source.tournament_id = said.get("tournament", "")
        hand.tournament = bool(source.tournament_id or said.get("is_tournament"))
        source.table, source.table_size = said.get("table", ""), int(said.get("size") or 0)
        source.level = as_level(int(said.get("level") or 0))
        if said.get("fee"):
            prize, fee = read_amount(said["prize"]), read_amount(said["fee"])
            source.buy_in = BuyIn(prize, fee, 0, currency_in(said["prize"]) or PLAY_MONEY)
        source.currency = PLAY_MONEY if said.get("play") else ""

    def _read_play(self, hand: HandBuilder, lines: list[str], section: str) -> None:
        if not lines:
            raise ValueError("The hand lists no seats, such as 'Seat 1: Eva (500)'.")
        play = read_seats(hand, lines, _read_seat)
        if not hand.seats:
            hand.line += 1
            raise ValueError(_BAD_SEAT)
        if not hand.source.currency:
            name = next(iter(hand.seat_of))
            hand.source.currency = currency_in(lines[0].partition(f": {name} ")[2])
        if self._seated:
            self._seated(hand)
        if sum([line.startswith(self._deal_mark) for line in play]) > 1:
            raise ValueError("Another hand starts after this one without a header.")
        self._line_reader().read(hand, play)
        is_whole = self._end_mark in section if self._end_mark else bool(hand.claim.won)
        if not (is_whole or hand.cut_off):
            hand.cut_off = habits.CUT_SHORT
        if self._finish:
            self._finish(hand, section)


def stray_seat(hand: HandBuilder, said: Said) -> None:
    """Refuse a seat that could not be read with the others. A summary's seats come after play."""
    if not hand.actions:
        raise ValueError(_BAD_SEAT)


def _cashes_out(hand: HandBuilder, said: Said) -> None:
    raise ValueError("A cash-out at this site is not understood, so the result cannot be told.")


def _facts_in(patterns: Sequence[str], heading: str) -> dict[str, str]:
    """Return what the patterns' groups find in a heading. A later pattern overrules an earlier."""
    facts: dict[str, str] = {}
    for pattern in patterns:
        if found := re.search(pattern, heading, re.MULTILINE):
            facts.update(found.groupdict(""))
    return facts


def _line_reader(
    player: Table, table: Table, own: Mapping[str, Opening], separator: str
) -> LineReader:
    """Return the reader of a site's own phrases and openings, and then of the usual ones."""
    openings = dict(own)
    openings.setdefault("**", _street)
    openings.setdefault("Dealt to ", handlers.dealt_to)
    player = {**player, "cashe[ds] out .*": _cashes_out}
    table = {**table, r"Seat \d+:.*": stray_seat, "Dealt to .*": handlers.not_seated}
    return LineReader(Phrases(player), Phrases(table), openings, separator)


def _heading_lines(lines: list[str]) -> int:
    """Return how many lines precede the seats."""
    for at, line in enumerate(lines):
        if at and line.startswith(("Seat", "seat")) and ":" in line[:12]:
            return at
    return len(lines)


@lru_cache(maxsize=256)
def _read_seat(line: str) -> tuple[Seat, str] | None:
    found = _SEAT.fullmatch(line)
    if found is not None:
        number, name, stack, remark = found.groups()
        return Seat(int(number), name.strip(), read_amount(stack)), remark
    waiting = _WAITING_SEAT.fullmatch(line)
    return (Seat(int(waiting[1]), waiting[2], 0), "") if waiting else None


def _street(hand: HandBuilder, line: str) -> bool:
    """Read a line between asterisks, which may deal a street: `** Turn ** [As Td 2c] [9h]`."""
    title = line.partition("[")[0]
    street = _street_called(title)
    if street is None:
        return False
    if hand.variant is None:
        if street:
            hand.deal_board(())
    elif street:
        if line[-1] != "]":
            raise ValueError("A street's cards should stand in brackets, such as [As Td 2c].")
        hand.deal_street(street, parse_cards(line[line.rfind("[") + 1 : -1]))
    return True


@lru_cache(maxsize=256)
def _street_called(title: str) -> str | None:
    """Return the street that a title names, "" for another title, or None for other words."""
    if not title.rstrip(" :").endswith("*"):
        return None
    found = _STREET.fullmatch(title) or _STUD_STREET.search(title)
    return found[found.lastindex or 0].lower() if found else ""
