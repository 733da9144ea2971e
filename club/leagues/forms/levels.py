"""Reads and shows the rows of a structure's editor."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from django import forms
from django.http import QueryDict

from club.common.forms import AmountField
from poker.engine.amounts import format_amount
from poker.league.tournament.structure import MAX_LEVELS, Level

BREAK: Final = "break"
_LENGTH: Final = re.compile(r"(\d{1,5})(?::([0-5]\d))?", re.ASCII)


class LevelRow(NamedTuple):
    """One row as it is typed. A break has `BREAK` for its big blind."""

    minutes: str = ""
    small_blind: str = ""
    big_blind: str = ""
    ante: str = ""

    @property
    def is_break(self) -> bool:
        return self.big_blind == BREAK


def rows_of(levels: Sequence[Level]) -> list[LevelRow]:
    return [_row(level) for level in levels]


def posted_rows(data: QueryDict) -> list[LevelRow]:
    """Return the rows that were sent, without the empty ones."""
    columns = [data.getlist(name) for name in LevelRow._fields]
    rows = (LevelRow(*map(str.strip, row)) for row in zip(*columns, strict=False))
    return [row for row in rows if any(row)]


def levels_of(rows: Sequence[LevelRow], *, ante: str) -> list[Level]:
    """Return the levels that rows give, or raise ValidationError. `ante` is a field's name."""
    if len(rows) > MAX_LEVELS:
        raise forms.ValidationError(f"A structure has at most {MAX_LEVELS} levels and breaks.")
    levels: list[Level] = []
    for row in rows:
        played = sum(not level.is_break for level in levels)
        try:
            levels.append(_level(row, ante))
        except forms.ValidationError as error:
            name = f"The break after level {played}" if row.is_break else f"Level {played + 1}"
            raise forms.ValidationError(f"{name}: {error.message}") from None
    return levels


def _level(row: LevelRow, ante: str) -> Level:
    length = _LENGTH.fullmatch(row.minutes)
    if length is None:
        raise forms.ValidationError("Give its length in minutes, such as 20 or 7:30.")
    seconds = int(length[1]) * 60 + int(length[2] or 0)
    if row.is_break:
        return Level(seconds, is_break=True)
    small, big, extra = (AmountField().to_python(text) or 0 for text in row[1:])
    return Level(seconds, small, big, *((extra, 0) if ante == "ante" else (0, extra)))


def _row(level: Level) -> LevelRow:
    minutes, seconds = divmod(level.seconds, 60)
    length = f"{minutes}:{seconds:02}" if seconds else str(minutes)
    if level.is_break:
        return LevelRow(length, big_blind=BREAK)
    amounts = level.small_blind, level.big_blind, level.ante or level.big_blind_ante
    return LevelRow(length, *(format_amount(each) if each else "" for each in amounts))
