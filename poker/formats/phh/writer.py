"""Writes PHH: standard fields for any reader, and `_` fields for what those cannot say."""

from collections.abc import Callable
from typing import Final

from poker.engine.actions import (
    ANTE,
    BIG_BLIND,
    BUTTON_BLIND,
    DEAD_BLIND,
    DEAL,
    LIVE_BLIND,
    SMALL_BLIND,
    STRADDLE,
    TABLE_ANTE,
    Action,
)
from poker.engine.amounts import to_number
from poker.engine.player import Seat
from poker.engine.posts import clockwise, pay_posts
from poker.engine.rules import FIXED_LIMIT
from poker.formats.base import FormatWriter
from poker.formats.currencies import SIGNS
from poker.formats.declarations import Value, declare, toml_value
from poker.formats.exact import exact_actions, payout_to_state
from poker.formats.phh.actions import write_action
from poker.formats.phh.asides import find_asides
from poker.formats.phh.codes import betting_of, code_for
from poker.formats.phh.fields import TomlFields
from poker.formats.phh.setup import implied_rules, owed_posts, write_post
from poker.history.record import HandRecord, Source
from poker.history.verdict import Payout, Verdict


def write_hand(
    record: HandRecord, verdict: Verdict, number: int | None, leave_out: Callable[[str], None]
) -> str:
    actions = exact_actions(record, verdict)
    seats = clockwise(record.seats, record.button)
    fields = _table_fields(record, seats)
    declared = _declared_fields(record, seats, TomlFields(dict(fields)), actions)
    fields["actions"] = [*_actions(record, seats, actions, find_asides(record, actions, leave_out))]
    fields |= _source_fields(record.source, seats)
    if payout := payout_to_state(record, verdict, leave_out):
        fields |= _payout_fields(record, seats, payout)
    if record.source.places:
        fields["_places"] = [record.source.places.get(seat.number, 0) for seat in seats]
    lines = [f"{name} = {toml_value(value)}\n" for name, value in (fields | declared).items()]
    if started_at := record.source.started_at:
        lines.append(f"time = {started_at:%H:%M:%S}\n")
    return "".join(lines if number is None else [f"[{number}]\n", *lines, "\n"])


def _table_fields(record: HandRecord, seats: list[Seat]) -> dict[str, Value]:
    rules = record.rules
    code = code_for(rules)
    antes = {seat.number: 0 for seat in seats}
    blinds = dict(antes)
    full_ante = max([post.amount for post in record.posts if post.kind == ANTE], default=0)
    in_full = {
        SMALL_BLIND: rules.small_blind,
        BIG_BLIND: rules.big_blind,
        BUTTON_BLIND: rules.big_blind,
    }
    for kind, seat, amount in record.posts:
        if kind in (ANTE, TABLE_ANTE, DEAD_BLIND):
            antes[seat] += full_ante if kind == ANTE else amount
        elif kind in (*in_full, STRADDLE):
            blinds[seat] = in_full.get(kind, amount)
        elif kind == LIVE_BLIND:
            blinds[seat] += amount if blinds[seat] > 0 else -amount
    order = seats[::-1] if len(seats) == 2 else seats
    fields: dict[str, Value] = {
        "variant": code,
        "ante_trimming_status": bool(full_ante) and max(antes.values()) == full_ante,
        "antes": [to_number(antes[seat.number]) for seat in order],
        "blinds_or_straddles": [to_number(blinds[seat.number]) for seat in order],
    }
    if betting_of(code) == FIXED_LIMIT:
        fields["small_bet"] = to_number(rules.least_bet)
        fields["big_bet"] = to_number(
            rules.late_bet if rules.betting == FIXED_LIMIT else rules.least_bet
        )
    else:
        fields["min_bet"] = to_number(rules.least_bet)
    return fields | {"starting_stacks": [to_number(seat.stack) for seat in seats]}


def _declared_fields(
    record: HandRecord, seats: list[Seat], standard: TomlFields, actions: list[Action]
) -> dict[str, Value]:
    """Return `_` fields for whatever the standard fields alone would read back wrong."""
    owed = owed_posts(standard, seats)
    declared = declare(record.rules, implied_rules(standard, seats, owed, actions))
    if sorted(pay_posts(record.rules, seats, owed)) != sorted(record.posts):
        players = _players(seats)
        declared["posts"] = [write_post(post, players.get(post.seat, 0)) for post in record.posts]
    if record.button != seats[-1].number:
        declared["button"] = record.button
    return {f"_{name}": value for name, value in declared.items()}


def _actions(
    record: HandRecord, seats: list[Seat], actions: list[Action], asides: set[int]
) -> list[str]:
    players, hole_cards = _players(seats), record.hole_cards()
    size = record.rules.variant.hole_cards
    texts = [
        write_action(Action(DEAL, cards=hole_cards.get(seat, ())), player, hole_cards=size)
        for seat, player in players.items()
    ]
    return texts + [
        write_action(action, players.get(action.seat, 0), aside=at in asides, hole_cards=size)
        for at, action in enumerate(actions)
        if action.kind != DEAL
    ]


def _source_fields(source: Source, seats: list[Seat]) -> dict[str, Value]:
    hand_id = source.hand_id or ""
    is_number = hand_id.isascii() and hand_id.isdigit() and hand_id[0] != "0" and len(hand_id) < 19
    is_iso = len(source.currency) == 3 and source.currency.isupper()
    fields: dict[str, Value] = {
        "players": [seat.name for seat in seats],
        "seats": [seat.number for seat in seats],
        "seat_count": source.table_size,
        "venue": source.site,
        "table": source.table,
        "hand": int(hand_id) if is_number else hand_id,
        "currency" if is_iso else "_currency": source.currency,
        "currency_symbol": SIGNS.get(source.currency, ""),
        "_hand_is_unique": source.id_is_global,
        "_tournament_id": source.tournament_id,
        "_hero": _players(seats).get(source.hero or 0, 0),
        "_anonymous": source.anonymous,
    }
    if day := source.started_at:
        fields |= {"year": day.year, "month": day.month, "day": day.day, "time_zone": "UTC"}
    return {name: value for name, value in fields.items() if value}


def _payout_fields(record: HandRecord, seats: list[Seat], payout: Payout) -> dict[str, Value]:
    fields: dict[str, Value] = {
        "finishing_stacks": [to_number(s.stack + payout.nets[s.number]) for s in seats],
        "winnings": [to_number(payout.won.get(seat.number, 0)) for seat in seats],
        "_rake": to_number(payout.rake),
    }
    if record.claim and record.claim.outside:
        fields["_outside"] = [to_number(record.claim.outside.get(s.number, 0)) for s in seats]
    return fields


def _players(seats: list[Seat]) -> dict[int, int]:
    return {seat.number: player for player, seat in enumerate(seats, 1)}


WRITER: Final = FormatWriter("phh", "phhs", "application/toml", write_hand)
