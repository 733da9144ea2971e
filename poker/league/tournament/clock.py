"""The blind clock. It is stored, not ticked: its reading follows from the levels and its log."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from poker.league.scoring.errors import LeagueError
from poker.league.tournament.structure import Level

STOPPED: Final = "stopped"
RUNNING: Final = "running"
PAUSED: Final = "paused"
STATES: Final = (STOPPED, RUNNING, PAUSED)

START: Final = "start"
PAUSE: Final = "pause"
RESUME: Final = "resume"
NEXT: Final = "next"
PREVIOUS: Final = "previous"
ADD_MINUTE: Final = "add_minute"
TAKE_MINUTE: Final = "take_minute"
ACTIONS: Final = (START, PAUSE, RESUME, NEXT, PREVIOUS, ADD_MINUTE, TAKE_MINUTE)
EDIT: Final = "edit"
"""The levels were changed."""
STOP: Final = "stop"
"""The tournament ended."""

MAX_MARKS: Final = 2_000
SECOND: Final = 1_000
_MINUTE: Final = 60 * SECOND


class ClockMark(NamedTuple):
    """One line of the clock's log: what was done, and how the clock stood just after.

    Times are in milliseconds, and `at` counts them from 1970.
    """

    at: int
    action: str
    state: str
    level: int
    """The row of the levels, from 1."""
    elapsed: int
    """The time played in that level. Added minutes can make it negative."""


class ClockReading(NamedTuple):
    """How the clock stands at one moment. Times are in milliseconds."""

    state: str
    level: int
    left: int
    """The time left in this level. It stays at 0 in the last, which never ends."""
    until_break: int | None
    """The time until the next break begins, if one is to come."""

    @property
    def seconds_left(self) -> int:
        """The time left as a clock shows it: rounded up, so that 0 means over."""
        return -(-self.left // SECOND)

    @property
    def seconds_to_break(self) -> int | None:
        return None if self.until_break is None else -(-self.until_break // SECOND)


class Period(NamedTuple):
    """One row of the levels on a clock's timeline. Times are in milliseconds from the reading."""

    row: int
    starts: int
    ends: int
    next_break: int | None


def read_clock(levels: Sequence[Level], log: Sequence[ClockMark], now: int) -> ClockReading:
    """Return how the clock stands at a moment that is no earlier than its last mark."""
    mark = _carried_on(levels, log, now)
    left = _length(levels, mark.level) - mark.elapsed
    return ClockReading(mark.state, mark.level, left, _until_break(levels, mark.level, left))


def timeline(levels: Sequence[Level], reading: ClockReading) -> list[Period]:
    """Return the levels that a clock passes through from a reading on, if nobody touches it."""
    periods: list[Period] = []
    ends = reading.left
    last = len(levels) if reading.state == RUNNING else reading.level
    for row in range(reading.level, last + 1):
        ends += _length(levels, row) if periods else 0
        until_break = _until_break(levels, row, ends)
        periods.append(Period(row, ends - _length(levels, row), ends, until_break))
    return periods


def operate(levels: Sequence[Level], log: Sequence[ClockMark], action: str, now: int) -> ClockMark:
    """Return the mark that one of ACTIONS adds to the log, or raise LeagueError."""
    if len(log) >= MAX_MARKS:
        raise _refusal("too_many_changes", f"A clock is changed at most {MAX_MARKS:,} times.")
    mark = _carried_on(levels, log, now)._replace(action=action)
    if action in (START, RESUME):
        if mark.state == RUNNING:
            raise _refusal("clock_running", "The clock is already running.")
        return mark._replace(state=RUNNING)
    if action == PAUSE:
        if mark.state != RUNNING:
            raise _refusal("clock_not_running", f"The clock is already {mark.state}.")
        return mark._replace(state=PAUSED)
    if action == NEXT:
        if mark.level == len(levels):
            raise _refusal("last_level", "This is the last level. Add another to go on.")
        return mark._replace(level=mark.level + 1, elapsed=0)
    if action == PREVIOUS:
        return mark._replace(level=max(mark.level - 1, 1), elapsed=0)
    if action == ADD_MINUTE:
        return mark._replace(elapsed=mark.elapsed - _MINUTE)
    if _length(levels, mark.level) - mark.elapsed <= _MINUTE:
        raise _refusal("no_minute_left", "This level has no minute left to take.")
    return mark._replace(elapsed=mark.elapsed + _MINUTE)


def stop(levels: Sequence[Level], log: Sequence[ClockMark], now: int) -> ClockMark:
    """Return the mark that stops the clock where it is, at the end of the tournament."""
    return _carried_on(levels, log, now)._replace(action=STOP, state=STOPPED)


def after_edit(
    before: Sequence[Level], after: Sequence[Level], log: Sequence[ClockMark], now: int
) -> ClockMark:
    """Return the mark that keeps the clock's place when the levels change under it.

    It stays with the same blinds wherever their row has gone, or else in the same row. A level that
    is now shorter than the time played ends at once, and takes nothing from the next.
    """
    mark = _carried_on(before, log, now)
    playing = before[mark.level - 1]
    same = [
        row
        for row, level in enumerate(after, 1)
        if not level.is_break and level._replace(seconds=playing.seconds) == playing
    ]
    row = min(same, key=lambda row: abs(row - mark.level), default=min(mark.level, len(after)))
    return mark._replace(action=EDIT, level=row, elapsed=min(mark.elapsed, _length(after, row)))


def level_to_deal(levels: Sequence[Level], level: int) -> Level:
    """Return the blinds of a hand dealt during a row: in a break, the next level's (R38)."""
    return next(row for row in levels[level - 1 :] if not row.is_break)


def next_blinds(levels: Sequence[Level], level: int) -> Level | None:
    """Return the first level after a row that has blinds, if there is one."""
    return next((row for row in levels[level:] if not row.is_break), None)


def _carried_on(levels: Sequence[Level], log: Sequence[ClockMark], now: int) -> ClockMark:
    """Return the last mark as it would be written now, after the levels that have run out."""
    if not log:
        return ClockMark(now, STOP, STOPPED, 1, 0)
    last = log[-1]
    now = max(now, last.at)  # a server's time can be set back
    level, elapsed = last.level, last.elapsed + (now - last.at if last.state == RUNNING else 0)
    while level < len(levels) and elapsed >= _length(levels, level):
        level, elapsed = level + 1, elapsed - _length(levels, level)
    return last._replace(at=now, level=level, elapsed=min(elapsed, _length(levels, level)))


def _until_break(levels: Sequence[Level], level: int, left: int) -> int | None:
    for later in levels[level:]:
        if later.is_break:
            return left
        left += later.seconds * SECOND
    return None


def _length(levels: Sequence[Level], level: int) -> int:
    return levels[level - 1].seconds * SECOND


def _refusal(code: str, message: str) -> LeagueError:
    return LeagueError(code, message, field="action")
