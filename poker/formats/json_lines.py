"""Writes a hand's verdict as one line of JSON, with exact amounts."""

from decimal import Decimal
from typing import Final

import simplejson

from poker.engine.amounts import to_number
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import UNREADABLE, Finding, Verdict

_ENCODER: Final = simplejson.JSONEncoder(use_decimal=True, check_circular=False)


def verdict_line(file: str, index: int, record: HandRecord, verdict: Verdict) -> str:
    payout, stated = verdict.payout, verdict.stated
    nets = payout.nets if payout else {}
    players = []
    for seat in record.seats:
        player: dict[str, object] = {
            "seat": seat.number,
            "name": seat.name,
            "net": _number(nets.get(seat.number)),
        }
        if stated is not None:
            player["stated_net"] = _number(stated.nets.get(seat.number))
        players.append(player)
    rake = payout.rake if payout else (record.claim.rake if record.claim else 0) or 0
    return _line(file, index, record.source.hand_id, verdict.status, rake, verdict.finding, players)


def unreadable_line(file: str, index: int, item: Unreadable) -> str:
    return _line(file, index, item.hand_id, UNREADABLE, 0, item.finding, [])


def _line(
    file: str,
    index: int,
    hand_id: str | None,
    status: str,
    rake: int,
    finding: Finding | None,
    players: list[dict[str, object]],
) -> str:
    fields = {
        "file": file,
        "index": index,
        "hand": hand_id,
        "status": status,
        "rake": to_number(rake),
        "error": _error(finding) if finding else None,
        "players": players,
    }
    return f"{_ENCODER.encode(fields)}\n"


def _error(finding: Finding) -> dict[str, object]:
    return {
        "code": finding.code,
        "rule": finding.rule,
        "action_index": finding.action_index,
        "line": finding.line,
        "message": finding.message,
    }


def _number(amount: int | None) -> int | Decimal | None:
    return None if amount is None else to_number(amount)
