"""Corrects events, logs each correction with who and why, and undoes corrections."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.text import clean_name, storable
from club.hands.services.nights import night_on
from club.leagues import access
from club.leagues.models import Change, Correction, Event, Season, Status
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.services.events import checked_day, save_results_from_hands, write_log
from club.leagues.services.results import save_event, typed_placings
from club.leagues.services.snapshots import (
    EVENT_FIELDS,
    Snapshot,
    describe_event,
    event_snapshot,
    restore_season,
    season_snapshot,
)
from club.leagues.services.unit_of_work import StandingMove, UnitOfWork, writing
from club.members.models import Member
from poker.league.scoring.places import last_place
from poker.league.scoring.steps import Placing, swapped

MAX_SUMMARY = 40


class Effect(NamedTuple):
    """What a change did, or in a preview would do. `correction` is None unless one was logged."""

    correction: Correction | None
    summary: list[str]
    moves: list[StandingMove]


def correct_event(
    *,
    caller: Caller,
    event: Event,
    reason: str,
    preview: bool = False,
    results: Sequence[Mapping[str, Any]] | None = None,
    swap: Sequence[int] | None = None,
    **details: Any,
) -> Effect:
    """Change an event's results or details, and log the correction.

    `results` replace the list, and `swap` exchanges the holders of two places. `details` are the
    event's own fields and its `date`; a `status` among them removes or reopens it.
    """
    manager = access.require_league_manager(caller, event.club)
    with writing(event.club, preview=preview) as work:
        event = Event.objects.select_related("club", "night").get(pk=event.pk)
        earlier = placings_of(event)
        before = event_snapshot(event, earlier)
        if event.season_id:
            work.edit_season(event.season_id)
        _set_details(event, details)
        if not event.is_running:
            placings = _corrected_placings(event, earlier, results, swap, details)
            save_event(work, event, placings, **_field_size(before, earlier, placings, details))
        elif results or swap:
            raise Conflict("A running event has no results to correct yet.", code="still_running")
        else:
            event.from_hands = False
            write_log(work, event, steps_of(event))
        after = event_snapshot(event, placings_of(event))
        if after == before:
            raise Refused("This would change nothing.", code="no_change")
        summary = [f"{event}:", *describe_event(before, after)]
        change = Change(event=event, season_id=after["season"] or before["season"])
        correction = log_correction(manager, reason, summary, [(change, before, after)])
    return Effect(None if preview else correction, correction.summary, work.moves)


def log_correction(
    by: Member,
    reason: str,
    summary: list[str],
    changes: Sequence[tuple[Change, Snapshot, Snapshot]],
) -> Correction:
    """Store a correction, with the snapshots before and after each of its changes."""
    if not reason.strip():
        raise Invalid("Say why, for the log.", field="reason")
    if len(summary) > MAX_SUMMARY:
        summary = [*summary[:MAX_SUMMARY], f"and {len(summary) - MAX_SUMMARY} more"]
    correction = Correction.objects.create(
        club=by.club, made_by=by, reason=storable(reason.strip()), summary=summary
    )
    for change, before, after in changes:
        change.correction, change.before, change.after = correction, before, after
    Change.objects.bulk_create(change for change, _, _ in changes)
    return correction


def undo_correction(*, caller: Caller, correction: Correction, preview: bool = False) -> Effect:
    """Put back all that a correction changed, or raise Conflict if any of it has changed again."""
    manager = access.require_league_manager(caller, correction.club)
    with writing(correction.club, preview=preview, reads_hands=True) as work:
        correction = Correction.objects.get(pk=correction.pk)
        if correction.undone_at:
            raise Conflict("This correction has already been undone.", code="already_undone")
        for change in correction.changes.select_related("event__night", "event__club"):
            if change.event:
                _undo_event(work, change.event, change)
            elif change.season_id:
                season = work.edit_season(change.season_id)
                _require_unchanged(season, season_snapshot(season), change.after)
                restore_season(season, change.before)
        correction.undone_at, correction.undone_by = timezone.now(), manager
        correction.save()
    return Effect(None if preview else correction, correction.summary, work.moves)


def _undo_event(work: UnitOfWork, event: Event, change: Change) -> None:
    _require_unchanged(event, event_snapshot(event, placings_of(event)), change.after)
    if event.season_id:
        work.edit_season(event.season_id)
    snapshot = change.before
    for field in EVENT_FIELDS:
        setattr(event, field, snapshot[field])
    event.night = night_on(club=event.club, day=date.fromisoformat(snapshot["date"]))
    event.season = Season.objects.filter(pk=snapshot["season"]).first()
    if event.from_hands:
        save_results_from_hands(work, event)
    else:
        placings = [Placing(**placing) for placing in snapshot["results"]]
        save_event(work, event, placings, players=snapshot["players"], entries=snapshot["entries"])


def _require_unchanged(subject: Event | Season, now: Snapshot, then: Snapshot) -> None:
    derived = ("results", "players", "entries", "big_blind") if then.get("from_hands") else ()
    if any(now[key] != then[key] for key in then if key not in derived):
        detail = f"{subject} has changed since. Undo the later change first."
        raise Conflict(detail, code="changed_since")


def _set_details(event: Event, details: Mapping[str, Any]) -> None:
    if event.is_running and details.get("status") == Status.FINISHED:
        raise Conflict("Finish a running event; do not correct it.", code="still_running")
    for field in ("status", "season", "multiplier", "buy_in", "big_blind"):
        if field in details:
            setattr(event, field, details[field])
    if "name" in details:
        event.name = clean_name(details["name"]) if details["name"].strip() else ""
    if details.get("date", event.date) != event.date:
        event.night = night_on(club=event.club, day=checked_day(details["date"]))
        event.from_hands = False


def _corrected_placings(
    event: Event,
    earlier: list[Placing],
    results: Sequence[Mapping[str, Any]] | None,
    swap: Sequence[int] | None,
    details: Mapping[str, Any],
) -> list[Placing]:
    """Return the corrected results. An event whose results change stops following its hands."""
    placings = typed_placings(event, results, earlier) if results else earlier
    if swap and event.is_cash:
        raise Invalid("A cash game's places follow from its nets.", field="swap")
    if swap:
        placings = swapped(placings, *swap)
    if "buy_in" in details and not event.is_cash:
        placings = [placing._replace(buy_in=event.buy_in) for placing in placings]
    if sorted(placings) != sorted(earlier):
        event.from_hands = False
    return placings


def _field_size(
    before: Snapshot, earlier: list[Placing], placings: list[Placing], details: Mapping[str, Any]
) -> dict[str, int]:
    """Return the players and entries of the whole field after a correction.

    The field grows and shrinks with the results, unless it was larger than they showed.
    """
    listed = last_place(placing.place for placing in placings)
    was_larger = before["players"] > last_place(placing.place for placing in earlier)
    players = details.get("players") or max(listed, before["players"] if was_larger else 0)
    unlisted = before["entries"] - before["players"] - sum(f.entries - 1 for f in earlier)
    re_entries = unlisted + sum(placing.entries - 1 for placing in placings)
    return {"players": players, "entries": details.get("entries") or players + re_entries}
