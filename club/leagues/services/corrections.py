"""Corrects events, and logs each correction with who and why."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.text import optional_name, storable
from club.hands.services.nights import night_on
from club.leagues import access
from club.leagues.models import Change, Correction, Event, Status
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.services.checks import require_current
from club.leagues.services.events import checked_day
from club.leagues.services.previews import Effect
from club.leagues.services.results import save_event, typed_placings
from club.leagues.services.running import write_log
from club.leagues.services.snapshots import Snapshot, describe_event, event_snapshot
from club.leagues.services.unit_of_work import writing
from club.members.models import Member
from poker.league.scoring.places import last_place
from poker.league.scoring.steps import Placing, swapped

MAX_SUMMARY = 40


def correct_event(
    *,
    caller: Caller,
    event: Event,
    reason: str,
    preview: bool = False,
    number: int | None = None,
    results: Sequence[Mapping[str, Any]] | None = None,
    swap: Sequence[int] | None = None,
    **details: Any,
) -> Effect:
    """Change an event's results or details, and log the correction.

    `results` replace the list, and `swap` exchanges the holders of two places. `details` are the
    event's own fields and its `date`; a `status` among them removes or reopens it. A reopened
    event's results follow its steps again. `number`, if given, must be its `next_number`.
    """
    manager = access.require_league_manager(caller, event.club)
    with writing(event.club, preview=preview) as work:
        event = Event.objects.select_related("club", "night").get(pk=event.pk)
        require_current(event, number)
        _check_correctable(event, details)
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
        correction = log_entry(manager, reason, [f"{event}:", *describe_event(before, after)])
        dropped = _store_change(correction, event, before, after)
    return Effect(None if preview else correction, correction.summary, work.moves, dropped)


def log_entry(by: Member, reason: str, summary: list[str]) -> Correction:
    """Return an entry for the log of corrections, not yet saved."""
    if not reason.strip():
        raise Invalid("Say why, for the log.", field="reason")
    if len(summary) > MAX_SUMMARY:
        summary = [*summary[:MAX_SUMMARY], f"and {len(summary) - MAX_SUMMARY} more"]
    return Correction(club=by.club, made_by=by, reason=storable(reason.strip()), summary=summary)


def _check_correctable(event: Event, details: Mapping[str, Any]) -> None:
    if event.status in (Status.PLANNED, Status.CANCELLED):
        raise Conflict("This event has not been played. Change its plan.", code="not_played")
    if event.is_dealt and event.is_running and details.get("status") == Status.REMOVED:
        raise Conflict("Abandon a dealt tournament, to end it.", code="still_running")


def _store_change(
    correction: Correction, event: Event, before: Snapshot, after: Snapshot
) -> list[Correction]:
    """Save a correction with its snapshots, and return the earlier ones whose results it drops."""
    change = Change(correction=correction, event=event, before=before, after=after)
    change.season_id = after["season"] or before["season"]
    dropped = []
    if change.is_reopening:
        change.before["log"] = event.log  # for an undo after play has gone on
        dropped = _corrections_of_results(event)
    correction.save()
    change.save()
    return dropped


def _corrections_of_results(event: Event) -> list[Correction]:
    """Return the corrections that have set an event's results since it last ran, latest first."""
    changes = event.changes.filter(correction__undone_at=None).select_related("correction")
    since = takewhile(lambda change: not change.is_reopening, changes.order_by("-pk"))
    return [change.correction for change in since if change.sets_results]


def _set_details(event: Event, details: Mapping[str, Any]) -> None:
    if event.is_running and details.get("status") == Status.FINISHED:
        raise Conflict("Finish a running event; do not correct it.", code="still_running")
    for field in ("status", "season", "multiplier", "buy_in", "big_blind"):
        if field in details:
            setattr(event, field, details[field])
    if "name" in details:
        event.name = optional_name(details["name"])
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
