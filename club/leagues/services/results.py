"""Saves an event with its results, after the checks that every way of entering them shares."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from django.db.models import Q

from club.common.signals import send
from club.leagues.models import Event, Result, Season, Status
from club.leagues.selectors.clock import is_clock_stopped, marks_of, now_in_milliseconds
from club.leagues.selectors.events import placings_of
from club.leagues.selectors.people import people
from club.leagues.services.checks import check_fit, checked_placings, identity
from club.leagues.services.players import player_ids
from club.leagues.services.unit_of_work import UnitOfWork, require_open
from club.leagues.signals import TournamentChanged
from club.leagues.stored import read_structure
from club.members.models import ChangeType
from club.members.services.changes import record_change
from poker.league.scoring.steps import Placing, by_net
from poker.league.tournament.clock import stop

CHANGING_COLUMNS: Final = (
    *("night_id", "season_id", "name", "status", "multiplier", "buy_in", "big_blind"),
    *("players", "entries", "gap", "from_hands", "log"),
    *("structure", "seats_per_table", "prizes", "seeding"),
    *("action_clock", "time_bank", "deal_delay", "variant", "betting"),
    *("starts_at", "place", "note", "max_players"),
)
_ON_BECOMING: Final[dict[str, ChangeType]] = {
    Status.PLANNED: ChangeType.EVENT_PLANNED,
    Status.CANCELLED: ChangeType.EVENT_CANCELLED,
    Status.RUNNING: ChangeType.EVENT_STARTED,
    Status.FINISHED: ChangeType.EVENT_FINISHED,
    Status.REMOVED: ChangeType.EVENT_REMOVED,
}


def save_event(
    work: UnitOfWork,
    event: Event,
    placings: Sequence[Placing],
    *,
    players: int | None = None,
    entries: int | None = None,
) -> None:
    """Check an event and, if it has changed, save it with its results under its next number.

    `players` and `entries` are as for `checked_placings`.
    """
    who = people(placing.player for placing in placings)
    placings = checked_placings(event, placings, who, players=players, entries=entries)
    if event.season_id:
        counts = not event.is_open
        season = (
            work.edit_season(event.season_id) if counts else Season.objects.get(pk=event.season_id)
        )
        require_open(season)
        check_fit(season, [event], _rivals(event))
        event.season = season
    stored = Event.objects.filter(pk=event.pk).first()
    if stored and _is_same(event, stored) and sorted(placings) == sorted(placings_of(stored)):
        return
    if not event.is_running and not is_clock_stopped(event):
        levels = read_structure(event.structure).levels
        event.clock = [*event.clock, stop(levels, marks_of(event), now_in_milliseconds())._asdict()]
    event.next_number = stored.next_number + 1 if stored else len(event.log)
    event.needs_conducting = event.is_dealt and not event.is_planned
    event.save()
    event.results.all().delete()
    Result.objects.bulk_create(_result(event, placing) for placing in placings)
    record_change(event.club_id, change_type(event, stored), event=event.pk)
    if stored and not event.is_cash:
        send(TournamentChanged(event=event))


def change_type(event: Event, stored: Event | None) -> ChangeType:
    """Return how the log of changes names the step from an event as it was stored to this one."""
    if stored is None or stored.status != event.status:
        return _ON_BECOMING[event.status]
    is_moved = (event.starts_at, event.place) != (stored.starts_at, stored.place)
    return ChangeType.EVENT_PLANNED if event.is_planned and is_moved else ChangeType.EVENT_CHANGED


def _is_same(event: Event, stored: Event) -> bool:
    return all(getattr(event, column) == getattr(stored, column) for column in CHANGING_COLUMNS)


def _rivals(event: Event) -> list[Event]:
    """Return the other events of its season with which an event could clash."""
    could_clash = Q(night=event.night)
    if event.is_cash:
        could_clash |= ~Q(currency=event.currency)
    others = Event.objects.in_effect().filter(could_clash, season=event.season_id)
    return list(others.exclude(pk=event.pk).select_related("night").defer("log"))


def _result(event: Event, placing: Placing) -> Result:
    figures = placing._asdict()
    return Result(event=event, player_id=figures.pop("player"), **figures)


def typed_placings(
    event: Event, results: Sequence[Mapping[str, Any]], earlier: Sequence[Placing] = ()
) -> list[Placing]:
    """Turn typed results into placings. A figure that one leaves out stays as in `earlier`."""
    before = {placing.player: placing for placing in earlier}
    named = [result["player"] for result in results]
    ids = player_ids(club=event.club, named=named, field="results", stored=before)
    placings = []
    for place, (player, result) in enumerate(zip(ids, results, strict=True), 1):
        was = before.get(player, Placing(player, buy_in=event.buy_in))
        if event.is_cash:
            buy_in = result.get("buy_in", was.buy_in)
            cash_out = result.get("cash_out", was.buy_in + was.net)
            placings.append(was._replace(buy_in=buy_in, net=cash_out - buy_in))
        else:
            own = {key: result[key] for key in ("knockouts", "entries", "rebuys") if key in result}
            placings.append(was._replace(place=result.get("place", place), **own))
    return by_net(placings) if event.is_cash else placings


def is_name_taken(event: Event) -> bool:
    """Say whether its season has another event of the same night, kind and name."""
    return bool(event.season_id) and identity(event) in map(identity, _rivals(event))
