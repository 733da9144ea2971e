"""A hand's verdict as one line of JSON, put together by hand: the json module has no decimals."""

from functools import lru_cache
from json.encoder import encode_basestring_ascii as quoted

from poker.engine.amounts import format_amount
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import UNREADABLE, Finding, Verdict


def verdict_line(file: str, index: int, record: HandRecord, verdict: Verdict) -> str:
    payout, stated = verdict.payout, verdict.stated
    nets = payout.nets if payout else {}
    players = [_player(seat.number, seat.name, nets.get(seat.number)) for seat in record.seats]
    if stated is not None:
        players = [
            f'{player[:-1]}, "stated_net": {_amount(stated.nets.get(seat.number))}}}'
            for player, seat in zip(players, record.seats, strict=True)
        ]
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
    players: list[str],
) -> str:
    return (
        f'{{"file": {quoted(file)}, "index": {index}, "hand": {_text(hand_id)}, '
        f'"status": "{status}", "rake": {format_amount(rake)}, '
        f'"error": {_error(finding) if finding else "null"}, "players": [{", ".join(players)}]}}\n'
    )


@lru_cache(maxsize=4096)
def _player(seat: int, name: str, net: int | None) -> str:
    return f'{{"seat": {seat}, "name": {quoted(name)}, "net": {_amount(net)}}}'


def _error(finding: Finding) -> str:
    return (
        f'{{"code": {quoted(finding.code)}, "rule": {_text(finding.rule)}, '
        f'"action_index": {_count(finding.action_index)}, "line": {_count(finding.line)}, '
        f'"message": {quoted(finding.message)}}}'
    )


def _text(text: str | None) -> str:
    return "null" if text is None else quoted(text)


def _count(count: int | None) -> str:
    return "null" if count is None else str(count)


def _amount(amount: int | None) -> str:
    return "null" if amount is None else format_amount(amount)
