"""Turns an audited hand into the columns that need no lookup, and so no lock."""

import uuid
from datetime import datetime
from functools import lru_cache

from club.common.text import NAME_LENGTH, storable
from club.hands.models import HandStatus, Import
from club.hands.results import HandResult
from club.hands.rows import HandRow
from poker.history.packing import pack
from poker.history.record import BuyIn, HandRecord

_SETTLED = HandStatus.SETTLED.value


def hand_row(
    upload: Import, public: HandRecord, result: HandResult, started_at: datetime | None
) -> HandRow:
    source = public.source
    return HandRow(
        public_id=uuid.uuid4(),
        club_id=upload.club_id,
        started_at=started_at or upload.created_at,
        is_dated=started_at is not None,
        status=_SETTLED,
        next_number=len(public.actions) + 1,
        log=pack(public),
        size=len(public.seats),
        big_blind=public.rules.big_blind,
        tournament=public.rules.tournament,
        highlight=False,
        estimated=False,
        site=column_text(source.site),
        number=column_text(source.hand_id or ""),
        number_is_global=source.id_is_global,
        table_name=column_text(source.table),
        table_size=source.table_size if 0 < source.table_size < 100 else 0,
        tournament_id=column_text(source.tournament_id),
        currency=column_text(source.currency) or upload.club.currency,
        places={str(seat): place for seat, place in source.places.items()}
        if source.places
        else None,
        level=source.level,
        buy_in=_buy_in_column(source.buy_in) if source.buy_in else None,
        audit=result.audit,
        counted=result.counted,
        pot=result.pot,
        flags=result.flags,
        holdings=result.holdings,
        luck_pending=result.luck_pending,
        variant=result.variant,
    )


def _buy_in_column(buy_in: BuyIn) -> list[int | str]:
    return [buy_in.prize, buy_in.fee, buy_in.bounty, column_text(buy_in.currency)]


@lru_cache(maxsize=64)
def column_text(text: str) -> str:
    """Return a file's text cut and cleaned to fit a name column."""
    return storable(text[:NAME_LENGTH])
