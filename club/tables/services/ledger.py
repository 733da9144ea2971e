"""Recording each chip that comes to a table or leaves it. Call these with the table locked."""

from django.utils import timezone

from club.common.errors import Refused
from club.common.signals import send
from club.hands.models import Hand
from club.members.models import Member
from club.tables.models import LedgerEntry, Movement, Sitting, Table
from club.tables.signals import ChipsMoved
from poker.engine.amounts import MAX_AMOUNT, format_amount
from poker.engine.refusals import NotWholeChips


def move_chips(
    table: Table,
    sitting: Sitting,
    kind: Movement,
    amount: int,
    *,
    by: Member | None,
    hand: Hand | None = None,
) -> LedgerEntry:
    """Add an amount, which may be negative, to a stack, and record it in the ledger."""
    if kind == Movement.REBUY and sitting.stack + amount > MAX_AMOUNT:
        message = f"A stack is at most {format_amount(MAX_AMOUNT)}."
        raise Refused(message, code="stack_too_large", field="amount")
    sitting.stack += amount
    sitting.save()
    entry = sitting.ledger.create(
        kind=kind, amount=amount, hand=hand, made_by_id=by.pk if by else None
    )
    if not (table.highlight or table.is_directed):
        send(ChipsMoved(table=table, entry=entry))
    return entry


def stand_up(table: Table, sitting: Sitting, *, by: Member | None) -> None:
    """End a sitting, and cash out its stack."""
    sitting.left_at, sitting.is_leaving = timezone.now(), False
    move_chips(table, sitting, Movement.CASH_OUT, -sitting.stack, by=by)


def check_whole_chips(table: Table, amount: int, *, field: str, what: str = "The amount") -> None:
    """Refuse an amount that cannot be made of the table's smallest chip (R18)."""
    if amount % table.chip:
        raise Refused(
            f"{what}, {format_amount(amount)}, cannot be made of chips of "
            f"{format_amount(table.chip)}.",
            code=NotWholeChips.code,
            field=field,
            rule="R18",
        )
