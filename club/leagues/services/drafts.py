"""Works out a change to a whole season in memory, so that only storing it takes the lock.

A preview is the draft alone, and writes nothing. A draft is stored only if all that it was worked
out from is still the same.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import Any, Final, Protocol, TypeVar
from uuid import UUID

from club.common.transactions import snapshot
from club.hands.importing.bulk import insert_rows
from club.hands.models import Night
from club.hands.services.nights import nights_on
from club.leagues.models import Adjustment, Change, Correction, Event, Result, Season, Status
from club.leagues.models.seasons import RULES
from club.leagues.selectors.people import People, Person
from club.leagues.selectors.seasons import as_finished, finished_events, totals_from
from club.leagues.selectors.standings import compute_standings
from club.leagues.services.checks import check_fit
from club.leagues.services.events import save_results_from_hands
from club.leagues.services.results import CHANGING_COLUMNS, change_type
from club.leagues.services.snapshots import season_snapshot
from club.leagues.services.unit_of_work import (
    DERIVED,
    StandingMove,
    UnitOfWork,
    league_errors_as_problems,
    moves_since,
    require_open,
    writing,
)
from club.members.models import ChangeType, Club, Player
from club.members.services.changes import record_changes
from club.members.services.players import draft_players
from poker.league.scoring.steps import Placing

UNLOCKED_TRIES: Final = 3
"""After so many drafts were overtaken by other writes, the next is worked out under the lock."""


class Draft:
    """Players, events and seasons as a change would leave them, with its entry for the log."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.correction: Correction | None = None
        self.changes: list[Change] = []
        self.new_players: list[Player] = []
        self.after_saving: Callable[[], None] | None = None
        """What else to store with it, in the same transaction."""
        self._basis = _basis_of(club)
        players = club.players.select_related("merged_into")
        self.who = People({str(p.pk): Person(str(p.current_id), p.current.name) for p in players})
        self._nights = {night.date: night for night in club.nights.all()}
        self._seasons: dict[UUID, Season] = {}
        self._refitted: set[UUID] = set()
        self._events: dict[Event, list[Placing]] = {}
        self._result_rows: list[tuple[Any, ...]] = []

    def edit_season(self, season_id: UUID, *, refit: bool = False) -> Season:
        """Return a season to change, or raise Conflict if it is closed.

        With `refit`, each of its events is checked against what it becomes.
        """
        if season_id not in self._seasons:
            self._seasons[season_id] = Season.objects.select_related("club").get(pk=season_id)
            require_open(self._seasons[season_id])
        if refit:
            self._refitted.add(season_id)
        return self._seasons[season_id]

    def players_named(self, names: Collection[str], *, field: str) -> dict[str, Player]:
        """Return the player for each name, adding to `new_players` those that the club lacks."""
        found, new = draft_players(club=self.club, names=names, field=field)
        self.new_players += new
        self.who.update({str(p.pk): Person(str(p.pk), p.name) for p in new})
        return found

    def night_on(self, day: date) -> Night:
        """Return the club's night of that date, or a stand-in until the draft is stored."""
        return self._nights.get(day) or Night(club=self.club, date=day)

    def put_event(self, event: Event, placings: list[Placing]) -> None:
        """Add a new or changed event, with results that `checked_placings` gave."""
        if event.season_id:
            self.edit_season(event.season_id)
        event.next_number += 1
        self._events[event] = placings
        self._result_rows += [(event.pk, UUID(each.player), *each[1:]) for each in placings]

    def rank(self) -> list[StandingMove]:
        """Check the edited seasons and work out their standings. Call it last, and once."""
        moves, new_names = [], {str(player.pk): player.name for player in self.new_players}
        drafted = {str(event.pk) for event in self._events}
        for season in self._seasons.values():
            own = [event for event in self._events if event.season_id == season.pk]
            stored = season.events.in_effect().select_related("night").defer("log")
            others = [event for event in stored if event not in self._events]
            if season.pk in self._refitted:
                check_fit(season, [*others, *own], [])
            else:
                check_fit(season, own, others)
            events = [event for event in finished_events(season) if event.id not in drafted]
            events += [as_finished(e, self._events[e]) for e in own if e.status == Status.FINISHED]
            before = season.table
            compute_standings(season, totals_from(season, events))
            moves += moves_since(season, before, new_names)
        return moves

    @property
    def reads_hands(self) -> bool:
        return any(event.from_hands for event in self._events)

    def is_current(self) -> bool:
        """Say whether the club's players and log, and the edited seasons, are as they were read."""
        now = _basis_of(self.club)
        return all(now[key] == self._basis[key] for key in (None, *self._seasons))

    def save(self, work: UnitOfWork) -> None:
        self._log_changes()
        Player.objects.bulk_create(self.new_players)
        nights = nights_on(club=self.club, dates=(event.date for event in self._events))
        for event in self._events:
            event.night = nights[event.date]
        for season in self._seasons.values():
            season.save(update_fields=["name", "starts_on", "ends_on", *RULES, *DERIVED])
        Event.objects.bulk_create(
            self._events,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[*CHANGING_COLUMNS, "next_number"],
        )
        Result.objects.filter(event__in=list(self._events)).delete()
        insert_rows(Result, ("event_id", "player_id", *Placing._fields[1:]), self._result_rows)
        if self.correction:
            self.correction.save()
            Change.objects.bulk_create(self.changes)
        for event in self._events:
            if event.from_hands:  # a hand may have settled since it was drafted
                save_results_from_hands(work, event)
        if self.after_saving:
            self.after_saving()

    def _log_changes(self) -> None:
        """Log what storing the draft will change, while the database still has what was before."""
        events = self.club.events.only("club", "status", "starts_at", "place").in_bulk(
            [event.pk for event in self._events]
        )
        seasons = self.club.seasons.in_bulk(self._seasons)
        changes: list[tuple[ChangeType, dict[str, UUID]]] = []
        if self.new_players:
            changes.append((ChangeType.PLAYERS_CHANGED, {}))
        for event in self._events:
            changes.append((change_type(event, events.get(event.pk)), {"event": event.pk}))
        for pk, season in self._seasons.items():
            if season_snapshot(season) != season_snapshot(seasons[pk]):
                changes.append((ChangeType.SEASON_CHANGED, {"season": pk}))
            if self.correction:
                changes.append((ChangeType.STANDINGS_CHANGED, {"season": pk}))
        record_changes(self.club.pk, changes)


class _Shown(Protocol):
    @property
    def fingerprint(self) -> str: ...


Shown = TypeVar("Shown", bound=_Shown)


def carry_out(
    club: Club, plan: Callable[[Draft], Shown], *, preview: bool, confirmed: str | None
) -> tuple[Shown, bool]:
    """Draft a change with `plan` and store it. Return what `plan` did, and whether it was stored.

    It is not stored in a `preview`, or if `confirmed` is given and is not its fingerprint.
    """

    def drafted() -> tuple[Draft, Shown, bool]:
        with league_errors_as_problems(), snapshot():
            shown = plan(draft := Draft(club))
        return draft, shown, not preview and (confirmed is None or confirmed == shown.fingerprint)

    for _ in range(UNLOCKED_TRIES):
        draft, shown, is_wanted = drafted()
        if not is_wanted:
            return shown, False
        with writing(club, reads_hands=draft.reads_hands) as work:
            if draft.is_current():
                draft.save(work)
                return shown, True
    with writing(club, reads_hands=draft.reads_hands) as work:
        draft, shown, is_wanted = drafted()
        if is_wanted:
            draft.save(work)
    return shown, is_wanted


def _basis_of(club: Club) -> dict[UUID | None, set[Sequence[Any]]]:
    """Return what a draft depends on, by season. What belongs to no season is under None."""
    basis = defaultdict[UUID | None, set[Sequence[Any]]](set)
    basis[None].update(club.players.values_list("pk", "name", "merged_into"))
    basis[None].update(club.league_corrections.values_list("pk", "undone_at"))
    for rows in (
        club.seasons.values_list("pk", "closed_at"),  # its rules are in the log
        club.events.values_list("season", "pk", "next_number"),
        Adjustment.objects.filter(season__club=club).values_list("season", "pk", "withdrawn_at"),
    ):
        for row in rows:
            basis[row[0]].add(row)
    return basis
