"""Reads PokerNow's ledger, and compares it with the hands of its game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Final, NamedTuple

from poker.engine.amounts import WHOLE, BadAmount, parse_amount
from poker.formats.base import Document, FormatReader, Item
from poker.formats.limits import BadFile
from poker.formats.pokernow.sheet import find_header, rows
from poker.formats.text import Text
from poker.formats.times import parse_iso_time
from poker.history.record import HandRecord

_REQUIRED: Final = ("player_nickname", "player_id", "net")


class Stay(NamedTuple):
    """One player's time at the table, from sitting down to leaving."""

    name: str
    site_id: str
    net: int
    """A count of the room's smallest chip: the ledger does not say whether that is a cent."""
    started_at: datetime | None = None


@dataclass(slots=True)
class Ledger(Document):
    stays: list[Stay]

    @property
    def started_at(self) -> datetime | None:
        """When the first player sat down, in UTC."""
        return min([stay.started_at for stay in self.stays if stay.started_at], default=None)

    def describe(self) -> str:
        return f"a PokerNow ledger of {len({stay.site_id for stay in self.stays})} players"


class Balance(NamedTuple):
    """One player's net for the game, in hundredths, by the ledger and by the hands."""

    name: str
    stated: int
    played: int


def compare_ledger(
    ledger: Ledger, hands: Iterable[tuple[HandRecord, Mapping[int, int]]]
) -> list[Balance]:
    """Return each player's two nets, biggest winner first, given hands with nets by seat.

    Whoever shares an id or a name with another counts as the same player.
    """
    people = _People()
    played: dict[str, int] = {}
    chip = WHOLE
    for stay in ledger.stays:
        people.add(stay.name, stay.site_id)
    for record, nets in hands:
        chip = record.rules.chip
        for seat in record.seats:
            people.add(seat.name, seat.site_id)
            played[seat.name] = played.get(seat.name, 0) + nets.get(seat.number, 0) // chip
    by_ledger = people.totals([(stay.name, stay.net) for stay in ledger.stays])
    by_hands = people.totals(played.items())
    balances = [
        Balance(name, by_ledger.get(name, 0) * chip, by_hands.get(name, 0) * chip)
        for name in by_ledger | by_hands
    ]
    return sorted(balances, key=lambda balance: -balance.stated)


class _People:
    """Joins the names that were used with one id."""

    def __init__(self) -> None:
        self._first_names: dict[str, str] = {}
        self._aliases: dict[str, str] = {}

    def add(self, name: str, site_id: str) -> None:
        if site_id:
            known, new = self._main(self._first_names.setdefault(site_id, name)), self._main(name)
            if known != new:
                self._aliases[new] = known

    def totals(self, amounts: Iterable[tuple[str, int]]) -> dict[str, int]:
        totals: dict[str, int] = {}
        for name, amount in amounts:
            main = self._main(name)
            totals[main] = totals.get(main, 0) + amount
        return totals

    def _main(self, name: str) -> str:
        while name in self._aliases:
            # Halving the path keeps a long chain of names quick.
            parent = self._aliases[name]
            self._aliases[name] = self._aliases.get(parent, parent)
            name = self._aliases[name]
        return name


def _read(text: Text) -> Iterator[Item]:
    layout = find_header(text.head, _REQUIRED)
    found = rows(text, layout, (*_REQUIRED, "session_start_at")) if layout else iter(())
    stays = [
        Stay(
            name.strip(),
            site_id.strip(),
            _parse_net(net.strip(), line),
            parse_iso_time(start.strip()),
        )
        for line, (name, site_id, net, start) in found
        # A spreadsheet's row of totals has no id, and joined files repeat the header.
        if site_id.strip() not in ("", "player_id")
    ]
    if not stays:
        raise BadFile("This ledger lists nobody.", code="no_hands")
    yield Ledger(stays)


def _parse_net(text: str, line: int) -> int:
    digits = text.lstrip("+-\u2212(").rstrip(")")
    try:
        count, fraction = divmod(parse_amount(digits), WHOLE)
    except BadAmount as error:
        raise BadFile(f"In the column `net`, {error}", line) from None
    if fraction:
        raise BadFile(f"A ledger counts whole chips or cents, which {text} is not.", line)
    return -count if text.startswith(("-", "\u2212", "(")) else count


READER: Final = FormatReader(
    "pokernow-ledger", "PokerNow ledgers", lambda head: bool(find_header(head, _REQUIRED)), _read
)
