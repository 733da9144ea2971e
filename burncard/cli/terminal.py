"""Formats the faults and progress bars that several commands print."""

from typing import TYPE_CHECKING

import click

from poker.history.record import Source
from poker.history.verdict import Finding

if TYPE_CHECKING:
    from rich.progress import Progress


def fault_line(file: str, hand_id: str | None, status: str, finding: Finding) -> str:
    """Return a line such as `a.txt:11: hand 7: illegal (R3): Jan raised to 59; the least is 60.`"""
    place = f"{file}:{finding.line}" if finding.line else file
    subject = f"{place}: hand {hand_id}" if hand_id else place
    rule = f" ({finding.rule})" if finding.rule else ""
    verdict = click.style(status, fg="red") + rule
    return f"{printable(subject)}: {verdict}: {printable(finding.message)}"


def zone_line(file: str, source: Source) -> str:
    """Return the line that says of a hand that its time was taken as UTC for want of a zone."""
    message = "The time has no known time zone, so it is taken as UTC."
    return f"{printable(file)}:{source.line}: note: {message}"


def printable(text: str) -> str:
    """Escape control characters, so that text from a file cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def progress_bars() -> "Progress":
    """Return progress bars that show on standard error if that is a terminal."""
    # Loaded late, since `check` has no use for them.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
