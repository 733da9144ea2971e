"""Reading tables, their sittings, ledgers and hands."""

from uuid import UUID

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum

from club.common.caller import Caller
from club.common.errors import Conflict
from club.hands.models import Hand, HandStatus
from club.hands.selectors.lookups import get_hand
from club.members.models import Club
from club.tables.models import ActionRow, LedgerEntry, LiveHand, RowKind, Sitting, Table
from poker.frames import Replay

_TIME_OUT = " Time ran out."
_seated = Sitting.objects.seated().select_related("player__merged_into", "host").order_by("seat")


def tables_of(club: Club) -> QuerySet[Table]:
    """Return a club's tables, each with `players`, the number seated."""
    players = Count("sittings", filter=Q(sittings__left_at=None))
    return club.tables.select_related("club", "current__hand", "link").annotate(players=players)


def sittings(table: Table) -> list[Sitting]:
    """Return the table's present sittings, in the order of their seats."""
    return list(_seated.filter(table=table))


def sittings_at(tables: list[Table]) -> dict[UUID, list[Sitting]]:
    """Return the present sittings of many tables, by table id, in one query."""
    found: dict[UUID, list[Sitting]] = {table.pk: [] for table in tables}
    for sitting in _seated.filter(table__in=found):
        found[sitting.table_id].append(sitting)
    return found


def result_of(sitting: Sitting) -> int:
    """Return what a sitting has won or lost so far: its stack, less the chips that it was given."""
    given: int = sitting.ledger.aggregate(chips=Sum("amount", default=0))["chips"]
    return sitting.stack - given


def free_seats(table: Table) -> list[int]:
    taken = {sitting.seat for sitting in sittings(table)}
    return [seat for seat in range(1, table.size + 1) if seat not in taken]


def hands_at(table: Table) -> QuerySet[Hand]:
    return Hand.objects.filter(table_id=table.pk)


def ledger(caller: Caller, table: Table) -> QuerySet[LedgerEntry]:
    """Return a table's ledger. A seat token gets only its own sitting's entries."""
    entries = LedgerEntry.objects.filter(sitting__table=table)
    if caller.sitting_id:
        entries = entries.filter(sitting__in=Sitting.objects.held_by(caller.sitting_id))
    return entries.select_related("sitting__player__merged_into", "hand", "made_by__user")


def explained_ledger(caller: Caller, table: Table) -> QuerySet[LedgerEntry]:
    """Return the ledger, with what a page needs to explain each adjustment.

    An adjustment cancels a change in a hand's result, so `result_change` has the other sign.
    """
    changes = ActionRow.objects.filter(
        live=OuterRef("hand"),
        kind__in=[RowKind.CORRECTION, RowKind.VOID, RowKind.UNDO],
        made_at__lte=OuterRef("made_at"),
    ).order_by("-number")
    return ledger(caller, table).annotate(
        hand_number=F("hand__live__number"),
        change=Subquery(changes.values("kind")[:1]),
        reason=Subquery(changes.values("reason")[:1]),
        result_change=-F("amount"),
    )


def hand_in_play(table: Table) -> LiveHand | None:
    live = table.current
    return live if live and live.hand.status == HandStatus.PLAYING else None


def is_in_play(table: Table, sitting: Sitting) -> bool:
    """Say whether a sitting was dealt into the hand that its table is playing."""
    live = hand_in_play(table)
    return live is not None and live.seat_of(sitting.pk) is not None


def get_live_hand(caller: Caller, hand_id: UUID) -> LiveHand:
    """Return a hand played here. Raise NotFound if it is hidden, or Conflict if imported."""
    return live_hand_of(get_hand(caller, hand_id))


def live_hand_of(hand: Hand) -> LiveHand:
    live = LiveHand.objects.select_related("table").filter(hand=hand).first()
    if live is None:
        raise Conflict("This hand was not played at one of the club's tables.", code="not_live")
    live.hand = hand
    return live


def note_time_outs(hand: Hand, replay: Replay) -> None:
    """Add a word to each frame of a hand's replay in which the action clock acted."""
    if hand.table_id:
        rows = ActionRow.objects.filter(live=hand.pk, kind=RowKind.CLOCK)
        # A dealt hand has no undo, so its rows are numbered as its frames are.
        for step in rows.values_list("number", flat=True).filter(number__lt=len(replay["frames"])):
            frame = replay["frames"][step]
            frame["text"] += _TIME_OUT
            frame["parts"] = [*frame["parts"], _TIME_OUT]
