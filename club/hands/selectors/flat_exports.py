"""Writes stored hands as the caller may see them, as CSV with a row for each decision or seat."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from django.db.models import QuerySet

from club.common.caller import Caller
from club.common.paging import every_page
from club.hands.kinds import kind_of
from club.hands.models import Hand, HandPlayer
from club.hands.models.hands import of_hands
from club.hands.privacy import all_seen_by
from poker.cards.deck import UNKNOWN, Cards, card_names
from poker.engine.amounts import format_amount
from poker.engine.board import STREETS
from poker.engine.positions import positions
from poker.formats import Loss
from poker.history.decisions import Decision, decisions
from poker.history.record import HandRecord
from poker.league.sheets.writing import Value, inert
from poker.odds.ranges import starting_hand
from poker.stats import flags

MEDIA_TYPE: Final = "text/csv"
_BATCH: Final = 250
_NOT_FOLLOWED: Final = "Hands of unsupported games, or with an impossible action, are left out."
_HAND: Final = ("started_at", "variant", "kind", "currency", "big_blind", "players", "counted")
_SEAT: Final = ("seat", "player", "player_id", "position", "cards", "starting_hand")
_RATES: Final = {"vpip": flags.VPIP, "pfr": flags.PFR, "three_bet": flags.THREE_BET}
_PLAY: Final = ("street", "showdown", "all_in", *_RATES)

Row: TypeAlias = Sequence[Value]
SeatRows: TypeAlias = list[tuple[int, Row]]
"""Each is a seat's number, and the values of a layout's own columns."""


class Layout(NamedTuple):
    """One kind of row. Every row also has the columns of its hand and of its seat."""

    columns: tuple[str, ...]
    rows: Callable[[Sequence[Hand], Sequence[HandRecord]], Iterable[SeatRows | None]]
    """Returns the rows of each of a page of hands, or None for a hand that is left out."""


def export_flat(
    hands: QuerySet[Hand], caller: Caller, to: str, report: Callable[[Loss], None]
) -> Iterator[str]:
    """Yield a header and then each hand's rows, oldest first, and `report` any hand left out."""
    layout, index = LAYOUTS[to], 0
    yield _csv([("hand", *_SEAT, *layout.columns, *_HAND)])
    for page in every_page(hands, ordering=("started_at", "id"), size=_BATCH):
        records = all_seen_by(page, caller)
        for hand, record, rows in zip(page, records, layout.rows(page, records), strict=True):
            if rows is None:
                report(Loss(index, hand.number or None, _NOT_FOLLOWED, whole_hand=True))
            elif rows:
                seats, shared = _seat_values(hand, record), _hand_values(hand)
                yield _csv((*seats[seat], *own, *shared) for seat, own in rows)
            index += 1


def _hand_values(hand: Hand) -> Row:
    return (
        hand.started_at.isoformat(timespec="seconds"),
        hand.variant_name,
        kind_of(hand.tournament),
        inert(hand.currency),
        format_amount(hand.big_blind),
        hand.size,
        _boolean(hand.counted),
    )


def _seat_values(hand: Hand, record: HandRecord) -> dict[int, Row]:
    hand_id, cards, position = str(hand.public_id), record.known_cards(), positions(record)
    values: dict[int, Row] = {}
    for seat, seated in zip(record.seats, hand.lineup, strict=True):
        held = cards.get(seat.number, ())
        values[seat.number] = (
            hand_id,
            seat.number,
            inert(seat.name),
            str(seated.player_id or ""),
            position.get(seat.number),
            _cards(held),
            starting_hand(held) if len(held) == 2 and UNKNOWN not in held else None,
        )
    return values


def _decision_rows(_: Sequence[Hand], records: Sequence[HandRecord]) -> Iterator[SeatRows | None]:
    for found in map(decisions, records):
        yield None if found is None else [(each.seat, _decision_values(each)) for each in found]


def _decision_values(made: Decision) -> Row:
    return (
        *(made.step, made.street, _cards(made.board), made.kind),
        format_amount(made.to) if made.to else None,
        *map(format_amount, (made.adds, made.pot, made.to_call, made.stack, made.effective_stack)),
        *(_boolean(made.is_all_in), made.players_in, made.raises),
    )


def _seat_rows(hands: Sequence[Hand], records: Sequence[HandRecord]) -> Iterator[SeatRows]:
    stored = HandPlayer.objects.filter(of_hands([hand.pk for hand in hands]))
    did = {(pk, seat): bits for pk, seat, bits in stored.values_list("hand", "seat", "flags")}
    for hand, record in zip(hands, records, strict=True):
        board = _cards(next(iter(record.boards()), ()))
        rows: SeatRows = []
        for seat, seated in sorted(zip(record.seats, hand.lineup, strict=True)):
            # The hand may have been deleted since its page was read.
            bits = did.get((hand.pk, seat.number), 0)
            result: Row = (None,) * (2 + len(_PLAY))
            if seated.net is not None:
                play = _play(bits) if record.variant else (None,) * len(_PLAY)
                result = (format_amount(seated.net), format_amount(hand.pot), *play)
            rows.append((seat.number, (format_amount(seat.stack), board, *result)))
        yield rows


@lru_cache(maxsize=8192)
def _play(bits: int) -> Row:
    """Return what the statistics counted for a seat. A rate is empty if it had no chance."""
    return (
        STREETS[sum(bool(bits & saw) for saw in flags.SAW)],
        _boolean(bits & flags.SHOWDOWN),
        _boolean(bits & flags.ALL_IN),
        *(_boolean(bits & rate << 1) if bits & rate else None for rate in _RATES.values()),
    )


@lru_cache(maxsize=8192)
def _cards(cards: Cards) -> str:
    return " ".join(card_names(cards))


def _boolean(value: int) -> str:
    return "true" if value else "false"


def _csv(rows: Iterable[Row]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


_DECISION: Final = (
    *("step", "street", "board", "type", "to", "adds", "pot", "to_call"),
    *("stack", "effective_stack", "all_in", "players_in", "raises"),
)
LAYOUTS: Final = {
    "decisions": Layout(_DECISION, _decision_rows),
    "seats": Layout(("stack", "board", "net", "pot", *_PLAY), _seat_rows),
}
