"""Opening a table, changing its settings, and closing it."""

from collections.abc import Mapping
from math import gcd
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.signals import send
from club.common.text import clean_name
from club.members.models import ChangeType, Club
from club.members.services.changes import record_change
from club.tables.access import get_table, require_running_tables
from club.tables.models import Kind, Sitting, Table, amount_names
from club.tables.selectors import hand_in_play, sittings
from club.tables.services.ledger import check_whole_chips, stand_up
from club.tables.services.locking import lock_table, mark_changed, require_undirected
from club.tables.services.play import lock_hand, refused
from club.tables.services.schedule import wake
from club.tables.signals import TableAttached
from poker.engine.amounts import MAX_AMOUNT, format_amount
from poker.engine.refusals import Refusal
from poker.table.opening import check_rules, check_seats, most_seats, usual_blinds
from poker.table.rotation import MIN_STEPS

_SETTING_BY_RULE = {"B10": "small_blind", "R14": "straddle", "R29": "run_twice"}
_SET_BY_A_TOURNAMENT = {"size", "stack", "chip", "night", "season", "event"}
CASH_ONLY = ("min_buy_in", "max_buy_in", "reset_stacks")
FIXED_ONCE_SEATED = ("mode", "kind", "currency", "highlight")


@transaction.atomic
def create_table(*, caller: Caller, club: Club, settings: Mapping[str, Any]) -> Table:
    """Open a table. `settings` are by the names of Table's fields, with `night` as an id.

    They may also name the `event` that it plays in. With no `size`, or one of None, the table has
    as many seats as its deck serves.
    """
    require_running_tables(caller, club.pk)
    table = open_table(club, settings)
    if event_id := settings.get("event"):
        send(TableAttached(table=table, event_id=event_id))
    record_change(club.pk, ChangeType.TABLE_CHANGED, table=table.pk)
    return get_table(caller, table.pk)


def open_table(club: Club, settings: Mapping[str, Any]) -> Table:
    """Do as `create_table` for a service that has decided who may."""
    table = Table(club=club, currency=club.currency)
    blinds = settings.get("small_blind"), settings.get("big_blind")
    if blinds != (None, None):
        table.small_blind, table.big_blind = usual_blinds(*blinds)
    _apply_settings(table, settings)
    table.save(force_insert=True)
    return table


@transaction.atomic
def change_table(*, caller: Caller, table_id: UUID, settings: Mapping[str, Any]) -> Table:
    """Change a table's settings, pause it, or close or reopen it.

    A hand in play keeps the rules under which it was dealt, but a new action clock starts at once.
    """
    table = lock_table(caller, table_id)
    member = require_running_tables(caller, table.club_id)
    changes = {name for name, value in settings.items() if _setting(table, name) != value}
    if settings.get("size") is None and not table.is_size_chosen:
        changes.discard("size")
    _check_may_change(table, changes)
    had_failed, night_before = bool(table.failure), table.night_id
    _apply_settings(table, settings)
    table.is_directed = table.is_directed and not table.is_closed
    table.failure = table.failure if table.is_paused else ""
    table.next_deal_at = table.next_deal_at if table.deals_by_itself else None
    for sitting in sittings(table):
        _check_still_fits(table, sitting, changes)
        if table.is_closed:
            stand_up(table, sitting, by=member)
    live = hand_in_play(table)
    if live and table.is_closed:
        raise Conflict("Finish or void the hand in play first.", code="hand_in_play")
    table.save()
    mark_changed(table)
    wake(table)
    if (
        table.night_id != night_before
        or "event" in changes
        or ("season" in changes and not table.event_id)
    ):
        send(TableAttached(table=table, event_id=settings.get("event")))
        table = get_table(caller, table_id)
        live = hand_in_play(table)
    if live and ("clock" in changes or had_failed):
        play = lock_hand(live.hand.public_id)
        play.set_action_clock()
        live.deadline = play.live.deadline
    if changes:
        record_change(table.club_id, ChangeType.TABLE_CHANGED, table=table.pk)
    return table


def _check_may_change(table: Table, changes: set[str]) -> None:
    """Refuse a change to a setting that the table's players, or its tournament, have fixed."""
    for name in FIXED_ONCE_SEATED:
        if name in changes and table.sittings.exists():
            message = f"A table's {name} is fixed once someone has sat down."
            raise Conflict(message, code="table_in_use", field=name)
    directed = changes - {"is_paused"} if table.is_dealt else changes & _SET_BY_A_TOURNAMENT
    if directed:
        require_undirected(table)
    for name in ("night", "season"):
        if name in changes and table.season and table.event_id and "event" not in changes:
            message = f"This table's tournament has begun. Change the {name} on its page."
            raise Conflict(message, code="table_in_use", field=name)


def _check_still_fits(table: Table, sitting: Sitting, changes: set[str]) -> None:
    """Refuse new settings under which a player's seat or stack could not exist."""
    if sitting.seat > table.size:
        if not table.is_size_chosen:
            _check_seats(table, sitting.seat, f"Seat {sitting.seat} is taken. ")
        raise Conflict(f"Seat {sitting.seat} is taken.", code="seat_taken", field="size")
    if "chip" in changes:
        check_whole_chips(table, sitting.stack, field="chip", what=f"The stack of {sitting}")


def _apply_settings(table: Table, settings: Mapping[str, Any]) -> None:
    variant_before, rotation_before = table.variant, table.rotation
    for name, value in settings.items():
        if name in ("night", "season", "event"):
            _set_reference(table, name, value)
        else:
            setattr(table, name, value)
    table.name = clean_name(table.name)
    table.currency = clean_name(table.currency, field="currency")
    table.house_rules = sorted(set(table.house_rules))
    if table.rotation != rotation_before:
        table.rotation_at = []
    if table.rotation:
        _follow_rotation(table, variant_before)
    if "size" in settings:
        table.is_size_chosen = settings["size"] is not None
    if not table.is_size_chosen:
        table.size = min(most_seats(table.rules_for(game)) for game in table.games)
    if "chip" not in settings and not table.is_directed:
        table.chip = gcd(*[getattr(table, name) for name in amount_names()])
    _check_settings(table)


def _follow_rotation(table: Table, variant_before: str) -> None:
    """Make the rotation's first game the table's variant, and refuse a request for another."""
    if len(table.rotation) < MIN_STEPS:
        raise Invalid("A rotation has at least two steps.", field="rotation")
    first = table.rotation[0]["variant"]
    if table.variant not in (first, variant_before):
        message = "This table follows its rotation. Change that, or empty it."
        raise Refused(message, code="has_rotation", field="variant", rule="R35")
    table.variant = first


def _check_seats(table: Table, seats: int, preface: str = "") -> None:
    """Refuse more seats than the deck serves in the table's most demanding game."""
    try:
        check_seats(min(map(table.rules_for, table.games), key=most_seats), seats)
    except Refusal as refusal:
        message = preface + refusal.message
        raise Refused(message, code=refusal.code, rule=refusal.rule, field="size") from None


def _setting(table: Table, name: str) -> Any:
    return getattr(table, f"{name}_id" if name in ("night", "event") else name)


def _set_reference(table: Table, name: str, pk: UUID | None) -> None:
    """Give a table a night or a season of its club. An event gives it that event's night."""
    club = table.club
    known: dict[str, QuerySet[Any]] = {
        "night": club.nights.all(),
        "season": club.seasons.open(),
        "event": club.events.filter(kind=Kind.TOURNAMENT),
    }
    found = known[name].filter(pk=pk).first() if pk else None
    if pk and not found and pk != _setting(table, name):
        raise Refused(f"The club has no such {name}.", code=f"unknown_{name}", field=name)
    if name == "season":
        table.season = pk
    elif name == "night" or pk != table.event_id:
        table.night_id = found.night_id if found and name == "event" else pk


def _check_settings(table: Table) -> None:
    for name in ("big_blind", "stack", "chip"):
        if not 0 < getattr(table, name) <= MAX_AMOUNT:
            message = (
                f"The {_in_words(name)} must be above 0 and at most {format_amount(MAX_AMOUNT)}."
            )
            raise Invalid(message, field=name)
    try:
        for game in table.games:
            check_rules(table.rules_for(game))
    except Refusal as refusal:
        raise refused(refusal, field=_SETTING_BY_RULE[refusal.rule]) from None
    _check_seats(table, table.size)
    for name in amount_names():
        check_whole_chips(table, getattr(table, name), field=name, what=f"The {_in_words(name)}")
    if table.clock and not table.is_dealt:
        raise Refused("Only a dealt table has a clock.", code="dealt_only", field="clock")
    for name in ("auto_deal", "time_bank", "reset_stacks"):
        if getattr(table, name) and not table.is_dealt:
            raise Refused("This is for dealt tables only.", code="dealt_only", field=name)
    for name in CASH_ONLY:
        if getattr(table, name) and table.is_tournament:
            raise Refused("This is for cash tables only.", code="cash_only", field=name)
    if table.stack not in table.buy_ins.allowed(0):
        message = "The usual buy-in must lie between the least and the most."
        raise Invalid(
            message, field="min_buy_in" if table.stack < table.min_buy_in else "max_buy_in"
        )
    for name in ("highlight", "estimated"):
        if table.is_dealt and getattr(table, name):
            raise Refused("This is for recorded tables only.", code="recorded_only", field=name)


def _in_words(name: str) -> str:
    return name.replace("_", " ")
