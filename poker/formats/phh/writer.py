"""Writes PHH: standard fields for any reader, and `_` fields for what those cannot say."""

from collections.abc import Callable
from functools import lru_cache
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
from poker.engine.amounts import format_amount
from poker.engine.player import Seat
from poker.engine.posts import clockwise, pay_posts
from poker.engine.rules import FIXED_LIMIT, Rules
from poker.formats.base import FormatWriter
from poker.formats.currencies import SIGNS, is_iso_code
from poker.formats.declarations import Value, declare, toml_value
from poker.formats.exact import check_seat_numbers, exact_actions, payout_to_state
from poker.formats.numbering import hand_number, is_number, tournament_number
from poker.formats.phh.actions import write_action
from poker.formats.phh.asides import find_asides
from poker.formats.phh.codes import betting_of, code_for
from poker.formats.phh.setup import Stakes, in_array_order, set_up, write_post
from poker.history.notation import format_deal
from poker.history.record import HandRecord
from poker.history.verdict import Payout, Verdict


def write_hand(
    record: HandRecord, verdict: Verdict, place: int | None, leave_out: Callable[[str], None]
) -> str:
    actions = exact_actions(record, verdict)
    seats = clockwise(record.seats, record.button)
    stakes = _stakes(record, seats)
    if min(stakes.blinds) < 0:
        leave_out(
            "A missed or newcomer's blind is written as a negative one, which PokerKit reads "
            "but the specification forbids."
        )
    lines = _table_lines(stakes, seats)
    lines.append(_array("actions", _actions(record, seats, actions, leave_out)))
    lines += _source_lines(record, seats, hand_number(record, actions))
    if payout := payout_to_state(record, verdict, leave_out):
        lines += _payout_lines(record, seats, payout)
    if places := record.source.places:
        lines.append(_array("_places", [str(places.get(seat.number, 0)) for seat in seats]))
    lines += _declared_lines(record, seats, stakes, actions)
    if started_at := record.source.started_at:
        lines.append(f"time = {started_at.time().isoformat('seconds')}")
    text = "\n".join(lines)
    return f"{text}\n" if place is None else f"[{place}]\n{text}\n\n"


def _stakes(record: HandRecord, seats: list[Seat]) -> Stakes:
    rules = record.rules
    code = code_for(rules)
    antes = dict.fromkeys(in_array_order(seats), 0)
    blinds = antes.copy()
    full_ante = max([0] + [post.amount for post in record.posts if post.kind == ANTE])
    for kind, seat, amount in record.posts:
        if kind in (ANTE, TABLE_ANTE, DEAD_BLIND):
            antes[seat] += full_ante if kind == ANTE else amount
        elif kind == SMALL_BLIND:
            blinds[seat] = rules.small_blind
        elif kind in (BIG_BLIND, BUTTON_BLIND):
            blinds[seat] = rules.big_blind
        elif kind == STRADDLE:
            blinds[seat] = amount
        elif kind == LIVE_BLIND:
            blinds[seat] += amount if blinds[seat] > 0 else -amount
    big_bet = rules.late_bet if rules.betting == FIXED_LIMIT else rules.least_bet
    return Stakes(
        code,
        list(antes.values()),
        list(blinds.values()),
        full_ante > 0 and max(antes.values()) == full_ante,
        rules.least_bet,
        big_bet if betting_of(code) == FIXED_LIMIT else 0,
    )


def _table_lines(stakes: Stakes, seats: list[Seat]) -> list[str]:
    least, big_bet = format_amount(stakes.min_bet), format_amount(stakes.big_bet)
    return [
        _field("variant", stakes.code),
        _field("ante_trimming_status", stakes.is_trimmed),
        _amounts("antes", stakes.antes),
        _amounts("blinds_or_straddles", stakes.blinds),
        f"small_bet = {least}\nbig_bet = {big_bet}" if stakes.big_bet else f"min_bet = {least}",
        _amounts("starting_stacks", [seat.stack for seat in seats]),
    ]


def _declared_lines(
    record: HandRecord, seats: list[Seat], stakes: Stakes, actions: list[Action]
) -> list[str]:
    """Return `_` fields for whatever the standard fields alone would read back wrong."""
    implied = set_up(stakes, seats, record.source)
    implied.actions, owed = actions, implied.posts
    lines = [*_declared_rules(record.rules, implied.rules())]
    if owed != record.posts and sorted(pay_posts(record.rules, seats, owed)) != sorted(
        record.posts
    ):
        players = _players(seats)
        posts = [write_post(post, players.get(post.seat, 0)) for post in record.posts]
        lines.append(_array("_posts", [toml_value(post) for post in posts]))
    if record.button != seats[-1].number:
        check_seat_numbers(record)
        lines.append(_field("_button", record.button))
    return lines


@lru_cache(maxsize=256)
def _declared_rules(rules: Rules, implied: Rules) -> list[str]:
    return [_field(f"_{name}", value) for name, value in declare(rules, implied).items()]


def _actions(
    record: HandRecord, seats: list[Seat], actions: list[Action], leave_out: Callable[[str], None]
) -> list[str]:
    """Return the items of `actions`, none of which holds anything that TOML would escape."""
    players, hole_cards = _players(seats), record.hole_cards()
    size, asides = record.rules.variant.hole_cards, find_asides(record, actions, leave_out)
    texts = [
        format_deal(player, hole_cards.get(seat, ()), size) for seat, player in players.items()
    ]
    texts += [
        write_action(action, players.get(action.seat, 0), aside=at in asides, hole_cards=size)
        for at, action in enumerate(actions)
        if action.kind != DEAL
    ]
    return [f"'{text}'" for text in texts]


def _source_lines(record: HandRecord, seats: list[Seat], number: str) -> list[str]:
    source = record.source
    optional: dict[str, Value] = {
        "seat_count": source.table_size,
        "venue": source.site,
        "table": source.table,
        "hand": int(number) if is_number(number) and number[0] != "0" else number,
        "currency" if is_iso_code(source.currency) else "_currency": source.currency,
        "currency_symbol": SIGNS.get(source.currency, ""),
        "_hand_is_unique": source.id_is_global,
        "_tournament_id": source.tournament_id,
        "_hero": _players(seats).get(source.hero, 0) if source.hero else 0,
        "_anonymous": source.anonymous,
        "event": source.tournament_id and f"Tournament #{tournament_number(source)}",
        "level": source.level,
    }
    lines = [
        _array("players", [toml_value(seat.name) for seat in seats]),
        _array("seats", [str(seat.number) for seat in seats]),
    ]
    lines += [_field(name, value) for name, value in optional.items() if value]
    if number != source.hand_id:
        lines.append(_field("_hand", source.hand_id or ""))
    if buy_in := source.buy_in:
        lines.append(_amounts("_buy_in", [buy_in.prize, buy_in.fee, buy_in.bounty]))
        lines.append(_field("_buy_in_currency", buy_in.currency))
    if at := source.started_at:
        lines += [f"year = {at.year}", f"month = {at.month}", f"day = {at.day}"]
        lines.append("time_zone = 'UTC'")
    return lines


def _payout_lines(record: HandRecord, seats: list[Seat], payout: Payout) -> list[str]:
    lines = [
        _amounts("finishing_stacks", [seat.stack + payout.nets[seat.number] for seat in seats]),
        _amounts("winnings", [payout.won.get(seat.number, 0) for seat in seats]),
        f"_rake = {format_amount(payout.rake)}",
    ]
    if record.claim and record.claim.outside:
        lines.append(_amounts("_outside", [record.claim.outside.get(s.number, 0) for s in seats]))
    return lines


def _players(seats: list[Seat]) -> dict[int, int]:
    return {seat.number: at + 1 for at, seat in enumerate(seats)}


def _field(name: str, value: Value) -> str:
    return f"{name} = {toml_value(value)}"


def _amounts(name: str, amounts: list[int]) -> str:
    return _array(name, [format_amount(amount) for amount in amounts])


def _array(name: str, items: list[str]) -> str:
    return f"{name} = [{', '.join(items)}]"


WRITER: Final = FormatWriter("phh", "phhs", "application/toml", write_hand)
