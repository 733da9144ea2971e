"""Wraps every write to a club's league in a lock and a transaction, and updates the standings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction

from club.common.errors import Conflict, Invalid, Problem, Refused, TooLarge
from club.hands.locks import lock_results
from club.leagues.models import Season
from club.leagues.selectors.people import own_names
from club.leagues.selectors.seasons import totals_of
from club.leagues.selectors.standings import compute_standings
from club.members.locks import lock_club
from club.members.models import ChangeType, Club
from club.members.services.changes import record_change
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.formula import BadFormula
from poker.league.sheets import Question, SheetError
from poker.league.sheets.base import MissingDates, UnknownWord
from poker.league.sheets.mappings import BadMapping

DERIVED = ("table", "race", "first_night", "last_night", "night_count")


class StandingMove(NamedTuple):
    """How a write changed one player's rank and points. None means no place in the standings."""

    season: str
    player: str
    rank_before: int | None
    rank_after: int | None
    points_before: int | None
    points_after: int | None


class UnitOfWork:
    """Remembers the seasons that one write touches, so that each is ranked once at its end."""

    def __init__(self) -> None:
        self.moves: list[StandingMove] = []
        """The write's effect on the standings, once its block has ended."""
        self._seasons: dict[UUID, Season] = {}

    def edit_season(self, season_id: UUID) -> Season:
        """Return a fresh copy of a season to change, or raise Conflict if it is closed."""
        if season_id not in self._seasons:
            season = Season.objects.select_related("club").get(pk=season_id)
            require_open(season)
            self._seasons[season_id] = season
        return self._seasons[season_id]

    def update_standings(self) -> None:
        """Work out and save the standings of every edited season, and note the `moves`."""
        for season in self._seasons.values():
            before = season.table
            compute_standings(season, totals_of(season))
            season.save(update_fields=DERIVED)
            self.moves += moves_since(season, before)
            if json.dumps(season.table, sort_keys=True) != json.dumps(before, sort_keys=True):
                record_change(season.club_id, ChangeType.STANDINGS_CHANGED, season=season.pk)


@contextmanager
def writing(
    club: Club, *, preview: bool = False, reads_hands: bool = False
) -> Iterator[UnitOfWork]:
    """Lock the club's league for a write, and update the standings when the block ends.

    A preview is the real write, rolled back. A change to a whole season is too long for that, and
    is drafted first: see `drafts`. Pass `reads_hands` if the write makes an event follow hands: it
    takes the results lock, so that no hand settles unseen.
    """
    with league_errors_as_problems(), transaction.atomic():
        if reads_hands:
            lock_results(club.pk)
        # The lock that merges take, so that nobody becomes someone else halfway through.
        lock_club(club.pk)
        work = UnitOfWork()
        yield work
        work.update_standings()
        if preview:
            transaction.set_rollback(True)


@contextmanager
def league_errors_as_problems() -> Iterator[None]:
    """Turn what `poker` refuses into the problems that pages and the API show."""
    try:
        yield
    except LeagueError as error:
        raise _problem(error) from None


def require_open(season: Season) -> None:
    if season.is_closed:
        raise Conflict(f"{season} is closed. Reopen it to change it.", code="season_closed")


def _problem(error: LeagueError) -> Problem:
    kind: type[Problem] = Refused
    extra: dict[str, Any] = {}
    if isinstance(error, Question):
        extra["answers"] = dict(error.answers)
    elif isinstance(error, SheetError):
        kind = TooLarge if error.code == "sheet_too_large" else Invalid
        extra |= {"row": error.row} if error.row else {}
        extra |= {"undated": list(error.labels)} if isinstance(error, MissingDates) else {}
        extra |= {"word": error.word} if isinstance(error, UnknownWord) else {}
    elif isinstance(error, BadFormula | BadMapping):
        kind = Invalid
    return kind(error.message, code=error.code, field=error.field, **extra)


def moves_since(
    season: Season, table_before: list[dict[str, Any]], new_names: dict[str, str] | None = None
) -> list[StandingMove]:
    """Return how the standings differ from an earlier table. `new_names` are of unsaved players."""
    before, after = (
        {row["player"]: (row["rank"], row["points"]) for row in table}
        for table in (table_before, season.table)
    )
    moved = [player for player in after | before if before.get(player) != after.get(player)]
    names, nowhere = own_names(moved) | (new_names or {}), (None, None)
    moves = []
    for player in moved:
        rank_before, points_before = before.get(player, nowhere)
        rank_after, points_after = after.get(player, nowhere)
        moves.append(
            StandingMove(
                season.name, names[player], rank_before, rank_after, points_before, points_after
            )
        )
    return moves
