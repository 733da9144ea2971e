"""Writes a hand's verdict as one line of JSON, with exact amounts.

The line is put together here because an encoder of decimals makes `check` a tenth slower.
"""

import json
from functools import lru_cache

from poker.engine.amounts import format_amount
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import UNREADABLE, Finding, Verdict


def verdict_line(file: str, index: int, record: HandRecord, verdict: Verdict) -> str:
    payout, stated = verdict.payout, verdict.stated
    nets = payout.nets if payout else {}
    labels = record.source.seat_labels
    players = []
    for seat in record.seats:
        number = seat.number
        also = "" if stated is None else f', "stated_net": {_amount(stated.nets.get(number))}'
        players.append(
            f'{{"seat": {labels[number] if labels else number}, "name": {quoted(seat.name)}, '
            f'"net": {_amount(nets.get(number))}{also}}}'
        )
    rake = payout.rake if payout else (record.claim.rake if record.claim else 0) or 0
    variant = record.variant
    name = f'"{variant.name}"' if variant else "null"
    hand_id = record.source.hand_id
    return _line(file, index, hand_id, name, verdict.status, rake, verdict.finding, players)


def unreadable_line(file: str, index: int, item: Unreadable) -> str:
    return _line(file, index, item.hand_id, "null", UNREADABLE, 0, item.finding, [])


def _line(
    file: str,
    index: int,
    hand_id: str | None,
    variant: str,
    status: str,
    rake: int,
    finding: Finding | None,
    players: list[str],
) -> str:
    is_plain = hand_id is not None and hand_id.isascii() and hand_id.isalnum()
    hand = f'"{hand_id}"' if is_plain else json.dumps(hand_id)
    return (
        f'{{"file": {quoted(file)}, "index": {index}, "hand": {hand}, '
        f'"variant": {variant}, "status": "{status}", "rake": {format_amount(rake)}, '
        f'"error": {_error(finding) if finding else "null"}, "players": [{", ".join(players)}]}}\n'
    )


@lru_cache(maxsize=1024)
def quoted(text: str) -> str:
    """Return text that recurs, such as a name, as a JSON string."""
    return json.dumps(text)


def _error(finding: Finding) -> str:
    return json.dumps(
        {
            "code": finding.code,
            "rule": finding.rule,
            "action_index": finding.action_index,
            "line": finding.line,
            "message": finding.message,
        }
    )


def _amount(amount: int | None) -> str:
    return "null" if amount is None else format_amount(amount)
