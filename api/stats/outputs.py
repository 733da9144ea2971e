"""The answers. They are built as plain data, for speed; `shapes` describes them."""

from typing import Any

from club.stats.selectors import Line
from poker.amounts import to_number
from poker.stats.rates import ADJUSTED, RATES, WIN_RATE
from poker.stats.sums import Sums


def line_json(line: Line) -> dict[str, Any]:
    who = {"player": line.player.name, "player_id": str(line.player.id)}
    return who | {"currency": line.currency, "kind": line.kind} | sums_json(line.sums)


def sums_json(sums: Sums) -> dict[str, Any]:
    of = sums.of
    found: dict[str, Any] = {"hands": of["hands"], "net": to_number(of["net"])}
    values = {}
    for key, rate in RATES.items():
        ratio = sums.ratio(rate)
        found[key] = {"count": ratio.top, "chances": ratio.bottom}
        values[key] = _rounded(ratio.value)
    return found | {
        "values": values,
        WIN_RATE.key: _rounded(sums.bb_per_100),
        "bb_hands": of["bb_hands"],
        ADJUSTED.key: to_number(of["adjusted"]),
        "showdown_net": to_number(of["showdown_net"]),
        "non_showdown_net": to_number(of["non_showdown_net"]),
        "other_hands": of["other_hands"],
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)
