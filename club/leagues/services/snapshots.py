"""Takes the snapshots of events and seasons that corrections store, and describes changes."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, Final, TypeAlias

from club.leagues.models import Event, Season
from club.leagues.selectors.people import People, people
from poker.engine.amounts import format_amount
from poker.league.scoring.steps import Placing
from poker.league.scoring.tie_breaks import TIE_BREAKS
from poker.ordinals import ordinal

Snapshot: TypeAlias = dict[str, Any]

_EVENT_FIELDS: Final = ("name", "status", "multiplier", "buy_in", "big_blind", "from_hands")
_DAYS: Final = ("starts_on", "ends_on")
_AMOUNTS: Final = {
    *("multiplier", "buy_in", "big_blind", "net"),
    *("attendance_points", "knockout_points", "place_points"),
}
_NOT_DESCRIBED: Final = {"results", "season", "from_hands", "big_blinds"}


def event_snapshot(event: Event, placings: Sequence[Placing]) -> Snapshot:
    return {field: getattr(event, field) for field in _EVENT_FIELDS} | {
        "date": event.date.isoformat(),
        "season": event.season_id and str(event.season_id),
        "players": event.players,
        "entries": event.entries,
        "results": [placing._asdict() for placing in sorted(placings)],
    }


def season_snapshot(season: Season) -> Snapshot:
    days = {field: (day := getattr(season, field)) and day.isoformat() for field in _DAYS}
    return {"name": season.name} | days | season.rules


def restore_season(season: Season, snapshot: Snapshot) -> None:
    """Give the season the settings of a snapshot, without saving it."""
    for field, value in snapshot.items():
        setattr(season, field, date.fromisoformat(value) if value and field in _DAYS else value)


def needs_refit(before: Snapshot, after: Snapshot) -> bool:
    """Say whether a season's settings differ in a way that one of its events might not suit."""
    return any(before[field] != after[field] for field in ("ranking", *_DAYS))


def describe_fields(before: Snapshot, after: Snapshot) -> Iterator[str]:
    """Yield a phrase such as "buy in 20 → 25" for each plain field that differs."""
    for field, value in after.items():
        if field not in _NOT_DESCRIBED and before[field] != value:
            label = "" if field == "place" else f"{field.replace('_', ' ')} "
            yield f"{label}{_format_value(field, before[field])} → {_format_value(field, value)}"


def describe_event(before: Snapshot, after: Snapshot, who: People | None = None) -> Iterator[str]:
    """Yield a phrase for each difference between two snapshots of an event."""
    yield from describe_fields(before, after)
    if before["season"] != after["season"]:
        yield f"now counts in {Season.objects.filter(pk=after['season']).first() or 'no season'}"
    changed = dict(describe_results(before, after))
    who = who or people(changed)
    for player, words in changed.items():
        yield f"{who[player].name} {words}"


def describe_results(before: Snapshot, after: Snapshot) -> Iterator[tuple[str, str]]:
    """Yield each player whose result differs, best first, with the words that follow their name."""
    was, now = (
        {each["player"]: each for each in snapshot["results"]} for snapshot in (before, after)
    )
    for player, result in sorted((was | now).items(), key=lambda each: each[1]["place"]):
        if player not in was:
            yield player, f"added in {ordinal(result['place'])}"
        elif player not in now:
            yield player, "taken out"
        elif changed := ", ".join(describe_fields(was[player], result)):
            yield player, changed


def _format_value(field: str, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(_format_value(field, each) for each in value) or "none"
    if value is None or value == "":
        return "none"
    if field == "place":
        return ordinal(value)
    if field == "tie_breaks":
        return TIE_BREAKS[value].title.lower()
    return format_amount(value) if field in _AMOUNTS else str(value)
