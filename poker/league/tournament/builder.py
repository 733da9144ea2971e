"""Builds a structure from the players, the time and the chips that a club has."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import log
from typing import Final, NamedTuple

from poker.engine.amounts import MAX_AMOUNT, format_grouped
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.blinds import climb, first_blinds, nearest, round_amounts, small_blinds
from poker.league.tournament.chips import (
    BOOKLET_STACK,
    Chip,
    count_out,
    is_booklet_set,
    starting_chips,
    usable,
    worth,
)
from poker.league.tournament.colour_ups import ColourUp, colour_ups
from poker.league.tournament.structure import Level, Structure

LIMITS: Final = {
    "players": (2, 1000),
    "minutes": (30, 24 * 60),
    "level_minutes": (1, 12 * 60),
    "depth": (20, 500),
    "rebuys": (0, 10_000),
    "add_ons": (0, 1000),
    "break_every": (0, 24 * 60),
    "break_minutes": (1, 120),
}
"""The least and the most of each number in `Wishes`."""

_LEAST_DEPTH, _MOST_DEPTH = LIMITS["depth"]
_LEVEL_MINUTES: Final = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50)
_USUAL_LENGTHS: Final = (*_LEVEL_MINUTES, *range(60, 12 * 60 + 1, 10))
_USUAL_RISE: Final = 1.42
_FINISH: Final = 0.05
_LATEST_FINISH: Final = 0.075
_SPARE_LEVELS: Final = 3
_FIRST_ANTE_LEVEL: Final = 3
_FEWEST_SMALL_CHIPS: Final = 4
_MOST_CHIPS_EACH: Final = 60
_MOST_STARTS_TRIED: Final = 16


@dataclass(frozen=True, slots=True, kw_only=True)
class Wishes:
    """What a director asks of a tournament. The builder chooses whatever is None."""

    players: int
    minutes: int
    """From the first hand to the last, with the breaks."""
    level_minutes: int | None = None
    stack: int | None = None
    depth: int | None = None
    """About how many big blinds a player should start with."""
    rebuys: int = 0
    """How many rebuys and re-entries are expected in all, each of a starting stack."""
    add_ons: int = 0
    """How many add-ons are expected in all, each of a starting stack."""
    antes: bool = False
    """Whether there is a big-blind ante, from the third level."""
    break_every: int = 90
    """About how many minutes are played between breaks; 0 for no breaks."""
    break_minutes: int = 10

    @property
    def stacks(self) -> int:
        """How many starting stacks come into play."""
        return self.players + self.rebuys + self.add_ons


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """A built structure, and what a director needs to set it up."""

    structure: Structure
    starting_chips: list[Chip]
    bank: list[Chip]
    """What is left of each colour once the players have theirs."""
    colour_ups: list[ColourUp]
    colour_ups_short_by: int
    """The worth of the larger chips that the set lacks to make every colour-up; usually 0."""
    last_row: int
    """The row of the levels, from 1, that should be the last. Those after it are spare."""

    @property
    def expected_seconds(self) -> int:
        """The time from the start to the end of the level that should be the last."""
        return sum(level.seconds for level in self.structure.levels[: self.last_row])


class _Start(NamedTuple):
    stack: int
    small_blind: int
    chips: Sequence[Chip]

    @property
    def values(self) -> list[int]:
        return _values(self.chips)


class _Pace(NamedTuple):
    level_minutes: int
    levels: int
    """Up to the one that should be the last."""
    last_small_blind: int
    awkwardness: float


def build(wishes: Wishes, chip_set: Sequence[Chip]) -> Plan:
    """Return a plan whose big blind reaches about 5% of all chips on time, or raise LeagueError."""
    _check_wishes(wishes)
    chips = usable(chip_set)
    best = None
    for start in islice(_starts(wishes, chips), _MOST_STARTS_TRIED):
        best = best or start
        lengths = [wishes.level_minutes] if wishes.level_minutes else _USUAL_LENGTHS
        if paces := _paces(wishes, start, lengths):
            return _plan(wishes, chips, start, min(paces, key=lambda pace: pace.awkwardness))
    raise _bad_pace(wishes, best) if best else _too_few_chips(wishes, chips)


def _check_wishes(wishes: Wishes) -> None:
    for field, (least, most) in LIMITS.items():
        number = getattr(wishes, field)
        if number is not None and not least <= number <= most:
            message = f"The builder takes {least:,} to {most:,} for {field.replace('_', ' ')}."
            raise LeagueError("bad_wishes", message, field=field)


def _starts(wishes: Wishes, chips: Sequence[Chip]) -> Iterator[_Start]:
    """Yield the stacks and first blinds that the set can serve, the best first."""
    for start in _wanted_starts(wishes, chips):
        total = worth(start.chips)
        if start.stack * wishes.stacks > min(total or MAX_AMOUNT, MAX_AMOUNT):
            continue
        each = count_out(start.stack, start.chips, wishes.players)
        if each is None:
            continue
        small = sum(chip.quantity or 0 for chip in each if chip.value <= start.small_blind)
        is_handy = wishes.stack or sum(chip.quantity or 0 for chip in each) <= _MOST_CHIPS_EACH
        if is_handy and small >= _FEWEST_SMALL_CHIPS:
            yield start


def _wanted_starts(wishes: Wishes, chips: Sequence[Chip]) -> list[_Start]:
    depth = wishes.depth or (50 if wishes.minutes < 120 else 100 if wishes.minutes < 300 else 200)

    def off_depth(start: _Start) -> float:
        return abs(log(start.stack / start.small_blind / 2 / depth))

    sets = [[chip for chip in chips if chip.value >= least] for least in _values(chips)]
    if wishes.stack is not None:
        # Of two equal starts the one without the smallest chips comes first.
        starts = [
            _Start(wishes.stack, blind, in_play)
            for in_play in reversed(sets)
            for blind in first_blinds(_values(in_play), wishes.stack // (2 * _LEAST_DEPTH))
            if wishes.stack <= 2 * blind * _MOST_DEPTH
        ]
        return sorted(starts, key=off_depth)
    starts = []
    if is_booklet_set(chips) and wishes.depth is None:
        starts.append(_Start(BOOKLET_STACK, chips[0].value, chips))
        depth = BOOKLET_STACK // (2 * chips[0].value)
    for in_play in sets:
        blind = in_play[0].value
        stacks = round_amounts(_values(in_play), 2 * blind * _MOST_DEPTH)
        deep = [_Start(each, blind, in_play) for each in stacks if each >= 2 * blind * _LEAST_DEPTH]
        starts += sorted(deep, key=off_depth)
    return starts


def _values(chips: Sequence[Chip]) -> list[int]:
    return sorted({chip.value for chip in chips})


def _blinds(wishes: Wishes, start: _Start) -> list[int]:
    blinds = small_blinds(start.values, start.stack * wishes.stacks // 2)
    return [blind for blind in blinds if blind >= start.small_blind]


def _paces(wishes: Wishes, start: _Start, lengths: Sequence[int]) -> list[_Pace]:
    """Return a pace for each level length that ends on time, neither stalling nor leaping."""
    total = start.stack * wishes.stacks
    blinds = _blinds(wishes, start)
    finish = max(nearest(blinds, total, _FINISH / 2), 1)
    paces = []
    for length in lengths:
        misses = {
            levels: abs(_minutes(wishes, length, levels) / wishes.minutes - 1)
            for levels in range(2, len(blinds) + 1)
        }
        levels = min(misses, key=misses.__getitem__)
        last = max(finish, levels - 1)
        rise = (blinds[last] / blinds[0]) ** (1 / (levels - 1))
        is_late = last > finish and 2 * blinds[last] / total > _LATEST_FINISH
        if misses[levels] <= 0.15 and rise <= 2 and not is_late:
            awkwardness = abs(log(rise / _USUAL_RISE)) + 2 * misses[levels] + (last - finish) / 10
            paces.append(_Pace(length, levels, blinds[last], awkwardness))
    return paces


def _breaks(wishes: Wishes, length: int, levels: int) -> range:
    """Return the levels that a break follows. None comes just before the end."""
    if not wishes.break_every:
        return range(0)
    apart = max(1, round(wishes.break_every / length))
    return range(apart, levels - (apart - 1) // 2, apart)


def _minutes(wishes: Wishes, length: int, levels: int) -> int:
    return length * levels + wishes.break_minutes * len(_breaks(wishes, length, levels))


def _plan(wishes: Wishes, chips: Sequence[Chip], start: _Start, pace: _Pace) -> Plan:
    planned = pace.levels
    blinds = _blinds(wishes, start)
    picked = climb([blind for blind in blinds if blind <= pace.last_small_blind], planned)
    breaks = _breaks(wishes, pace.level_minutes, planned)
    levels = []
    for number, blind in enumerate(_with_spares(picked, blinds), 1):
        ante = 2 * blind if wishes.antes and number >= _FIRST_ANTE_LEVEL else 0
        levels.append(Level(60 * pace.level_minutes, blind, 2 * blind, big_blind_ante=ante))
        if number in breaks:
            levels.append(Level(60 * wishes.break_minutes, is_break=True))
    # The end is on time only if the buying stops, which it usually does at the first break.
    closing = (breaks[0] if breaks else planned // 2) if wishes.stacks > wishes.players else None
    each = starting_chips(start.stack, chips, wishes.players, in_play=start.values)
    changes = colour_ups(levels, start.values)
    coloured_up = changes[-1].values[-1] if changes else 0
    larger = worth([chip for chip in start.chips if chip.value > coloured_up])
    return Plan(
        structure=Structure(
            levels=tuple(levels),
            stack=start.stack,
            entries_close_after=closing,
            chips=tuple(start.values),
        ),
        starting_chips=each,
        bank=_bank(chips, each, wishes.players),
        colour_ups=changes,
        colour_ups_short_by=0 if larger is None else max(0, start.stack * wishes.stacks - larger),
        last_row=planned + len(breaks),
    )


def _with_spares(planned: Sequence[int], blinds: Sequence[int]) -> list[int]:
    picked = list(planned)
    for _ in range(_SPARE_LEVELS):
        if higher := [blind for blind in blinds if blind > picked[-1]]:
            picked.append(higher[nearest(higher, picked[-1], _USUAL_RISE)])
    return picked


def _bank(chips: Sequence[Chip], each: Sequence[Chip], players: int) -> list[Chip]:
    given = {chip.colour: (chip.quantity or 0) * players for chip in each}
    return [
        chip._replace(quantity=chip.quantity and chip.quantity - given.get(chip.colour, 0))
        for chip in chips
    ]


def _bad_pace(wishes: Wishes, start: _Start) -> LeagueError:
    lengths = [pace.level_minutes for pace in _paces(wishes, start, _USUAL_LENGTHS)]
    if wishes.level_minutes is None or not lengths:
        message = f"No even rise of the blinds ends this tournament in {wishes.minutes} minutes."
        return LeagueError("bad_pace", message, field="minutes")
    length = lengths[nearest(lengths, wishes.level_minutes, 1)]
    message = (
        f"Levels of {wishes.level_minutes} minutes cannot end this tournament in "
        f"{wishes.minutes} minutes with these chips. Levels of {length} can."
    )
    return LeagueError("bad_pace", message, field="level_minutes")


def _too_few_chips(wishes: Wishes, chips: Sequence[Chip]) -> LeagueError:
    least = 2 * _LEAST_DEPTH * chips[0].value
    stack = least if wishes.stack is None else wishes.stack
    if stack < least:
        message = f"A stack is at least {_LEAST_DEPTH} big blinds: {format_grouped(least)} here."
        return LeagueError("bad_wishes", message, field="stack")
    if stack * wishes.stacks > MAX_AMOUNT:
        message = f"All the stacks may add up to at most {format_grouped(MAX_AMOUNT)}."
        return LeagueError("bad_wishes", message, field="stack")
    # This raises `cannot_pay` if no number of these colours would make the stack.
    starting_chips(stack, [chip._replace(quantity=None) for chip in chips], 1)

    def is_too_many(players: int) -> bool:
        fewer = replace(wishes, players=players, rebuys=0, add_ons=0)
        return next(_starts(fewer, chips), None) is None

    served = 1 + bisect_left(range(2, wishes.players + 1), True, key=is_too_many)
    message = f"The set is too small for {wishes.players} players"
    if wishes.stacks > wishes.players:
        message += " and their rebuys and add-ons"
    message += f": {_shortage(wishes, chips, stack)}."
    if 2 <= served < wishes.players:
        message += f" It has starting stacks for {served} players."
    return LeagueError("too_few_chips", message, field="chip_set")


def _shortage(wishes: Wishes, chips: Sequence[Chip], stack: int) -> str:
    total, needed = worth(chips), stack * wishes.stacks
    if total is not None and total < needed:
        return (
            f"{wishes.stacks} stacks of {format_grouped(stack)} need "
            f"{format_grouped(needed - total)} more in chips"
        )
    smallest, small_chips = chips[0], _FEWEST_SMALL_CHIPS * wishes.players
    if smallest.quantity is not None and smallest.quantity < small_chips:
        return (
            f"{_FEWEST_SMALL_CHIPS} {smallest.colour} chips each for the first blinds "
            f"would take {small_chips - smallest.quantity} more"
        )
    return f"equal shares of its colours make no playable stack of {format_grouped(stack)}"
