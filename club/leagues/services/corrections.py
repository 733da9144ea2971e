"""Changes to finished results and to rules: each is logged with who and why, and can be undone."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils import timezone

from club.common.errors import Conflict, Invalid, Refused
from club.common.text import clean_name, storable
from club.hands.services.nights import night_on
from club.leagues.models import Change, Correction, Event, Season, Status
from club.leagues.selectors.events import finishes_of, steps_of
from club.leagues.services.events import checked_day, follow_hands, write_log
from club.leagues.services.results import store, typed_finishes
from club.leagues.services.snapshots import (
    EVENT_FIELDS,
    State,
    describe_event,
    event_state,
    put_season_state,
    season_state,
)
from club.leagues.services.unit_of_work import Book, Move, writing
from club.members.models import Member
from poker.league.scoring.places import last_place
from poker.league.scoring.steps import Finish, swapped

MAX_SUMMARY = 40


class Outcome(NamedTuple):
    """What a write did, or in a preview would do. `correction` is None unless one was logged."""

    correction: Correction | None
    summary: list[str]
    moves: list[Move]


def correct_event(
    *,
    event: Event,
    by: Member,
    reason: str,
    preview: bool = False,
    results: Sequence[Mapping[str, Any]] | None = None,
    swap: Sequence[int] | None = None,
    **details: Any,
) -> Outcome:
    """`details` are the event's own fields, with `date`; `status` removes or reopens it."""
    with writing(event.club, preview=preview) as book:
        event = Event.objects.select_related("club", "night").get(pk=event.pk)
        earlier = finishes_of(event)
        before = event_state(event, earlier)
        if event.season_id:
            book.open(event.season_id)
        _set_details(event, details)
        if not event.is_running:
            finishes = _corrected(event, earlier, results, swap, details)
            store(book, event, finishes, **_field(before, earlier, finishes, details))
        elif results or swap:
            raise Conflict("A running event has no results to correct yet.", code="still_running")
        else:
            event.from_hands = False
            write_log(book, event, steps_of(event))
        after = event_state(event, finishes_of(event))
        if after == before:
            raise Refused("This would change nothing.", code="no_change")
        summary = [f"{event}:", *describe_event(before, after)]
        change = Change(event=event, season_id=after["season"] or before["season"])
        correction = log(by, reason, summary, [(change, before, after)])
    return Outcome(None if preview else correction, correction.summary, book.moves)


def log(
    by: Member, reason: str, summary: list[str], changes: Sequence[tuple[Change, State, State]]
) -> Correction:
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


def undo_correction(*, correction: Correction, by: Member, preview: bool = False) -> Outcome:
    """Refused if what it changed has changed again: the later correction must be undone first."""
    with writing(correction.club, preview=preview, reads_hands=True) as book:
        correction = Correction.objects.get(pk=correction.pk)
        if correction.undone_at:
            raise Conflict("This correction has already been undone.", code="already_undone")
        for change in correction.changes.select_related("event__night", "event__club"):
            if change.event:
                _undo_event(book, change.event, change)
            elif change.season_id:
                season = book.open(change.season_id)
                _require_unchanged(season, season_state(season), change.after)
                put_season_state(season, change.before)
        correction.undone_at, correction.undone_by = timezone.now(), by
        correction.save()
    return Outcome(None if preview else correction, correction.summary, book.moves)


def _undo_event(book: Book, event: Event, change: Change) -> None:
    _require_unchanged(event, event_state(event, finishes_of(event)), change.after)
    if event.season_id:
        book.open(event.season_id)
    state = change.before
    for field in EVENT_FIELDS:
        setattr(event, field, state[field])
    event.night = night_on(club=event.club, day=date.fromisoformat(state["date"]))
    event.season = Season.objects.filter(pk=state["season"]).first()
    if event.from_hands:
        follow_hands(book, event)
    else:
        finishes = [Finish(**finish) for finish in state["results"]]
        store(book, event, finishes, players=state["players"], entries=state["entries"])


def _require_unchanged(subject: Event | Season, now: State, then: State) -> None:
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


def _corrected(
    event: Event,
    earlier: list[Finish],
    results: Sequence[Mapping[str, Any]] | None,
    swap: Sequence[int] | None,
    details: Mapping[str, Any],
) -> list[Finish]:
    finishes = typed_finishes(event, results, earlier) if results else earlier
    if swap and event.is_cash:
        raise Invalid("A cash game's places follow from its nets.", field="swap")
    if swap:
        finishes = swapped(finishes, *swap)
    if "buy_in" in details and not event.is_cash:
        finishes = [finish._replace(buy_in=event.buy_in) for finish in finishes]
    if sorted(finishes) != sorted(earlier):
        event.from_hands = False
    return finishes


def _field(
    before: State, earlier: list[Finish], finishes: list[Finish], details: Mapping[str, Any]
) -> dict[str, int]:
    """The field grows and shrinks with the results, unless it was larger than they showed."""
    listed = last_place(finish.place for finish in finishes)
    was_larger = before["players"] > last_place(finish.place for finish in earlier)
    players = details.get("players") or max(listed, before["players"] if was_larger else 0)
    unlisted = before["entries"] - before["players"] - sum(f.entries - 1 for f in earlier)
    re_entries = unlisted + sum(finish.entries - 1 for finish in finishes)
    return {"players": players, "entries": details.get("entries") or players + re_entries}
