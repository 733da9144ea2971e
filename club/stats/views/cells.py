"""Figures as HTML. A template takes many times as long over a table of some hundreds."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString

from club.common.templatetags import net
from club.stats.rate_display import Reading, read, signed
from poker.stats.rates import ADJUSTED, Figure, Rate
from poker.stats.sums import Sums


def cells(sums: Sums, statistics: Iterable[Rate | Figure], hands_url: str) -> SafeString:
    """Hands, net and these statistics, each opening to its part of the hands at the address."""
    url = escape(hands_url)
    found = [_cell(url, f"{sums.of['hands']:,}"), f"<td>{net(sums.of['net'])}</td>"]
    found += [_cell(f"{url}&amp;stat={each.key}", *_shown(sums, each)) for each in statistics]
    return SafeString("".join(found))


def counts(reading: Reading, hands_url: str) -> SafeString:
    """`3 of 10`, each number opening to its hands, and the likely range for a small sample."""
    if not reading.top and not reading.bottom:
        return SafeString("No chance yet")
    url = f"{escape(hands_url)}&amp;stat={reading.rate.key}"
    top = f'<a href="{url}&amp;taken=true">{reading.top:,}</a>'
    bottom = f'<a href="{url}">{reading.bottom:,}</a>'
    said = f"{top} of {bottom}" if reading.rate.is_share else f"{top} to {bottom}"
    return SafeString(f"{said} · likely {reading.range_text}" if reading.is_unsure else said)


def gauge(reading: Reading) -> SafeString:
    """A share as a mark on a line, within its interval."""
    if not reading.rate.is_share:
        return SafeString("")
    marks = ""
    if reading.interval:
        low, high = reading.interval
        marks = (
            f'<line class="range" x1="{low:.1%}" x2="{high:.1%}" y1="50%" y2="50%"/>'
            f'<circle cx="{reading.value:.1%}" cy="50%" r="4"/>'
        )
    line = '<line x1="0" x2="100%" y1="50%" y2="50%"/>'
    return SafeString(f'<svg class="gauge" aria-hidden="true">{line}{marks}</svg>')


def _shown(sums: Sums, statistic: Rate | Figure) -> tuple[str, str]:
    if isinstance(statistic, Rate):
        reading = read(sums, statistic)
        tally = f"{reading.top:,}/{reading.bottom:,}" if reading.top or reading.bottom else ""
        if reading.is_unsure:
            return f"<i>{reading.text}</i>", f"{tally}<br>{reading.range_text}"
        return reading.text, tally
    if statistic == ADJUSTED:
        return net(sums.of["adjusted"]), ""
    interval = sums.bb_interval()
    return signed(sums.bb_per_100), f"±{(interval[1] - interval[0]) / 2:,.0f}" if interval else ""


def _cell(url: str, text: str, note: str = "") -> str:
    if not text and not note:
        return "<td></td>"
    return f'<td><a href="{url}">{text}{note and f" <small>{note}</small>"}</a></td>'
