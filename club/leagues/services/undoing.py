"""Undoes a correction. It puts back only what that one changed, so play may have gone on since."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db.models import Q
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict
from club.leagues import access
from club.leagues.models import Change, Correction, Event, Season
from club.leagues.selectors.events import placings_by_event, steps_of
from club.leagues.selectors.from_hands import cash_results
from club.leagues.services.checks import checked_placings, require_current
from club.leagues.services.drafts import Draft, carry_out
from club.leagues.services.previews import Effect
from club.leagues.services.snapshots import (
    describe_event,
    event_snapshot,
    needs_refit,
    restore_season,
)
from poker.league.scoring import steps
from poker.league.scoring.steps import Placing


def undo_correction(
    *,
    caller: Caller,
    correction: Correction,
    preview: bool = False,
    confirmed: str | None = None,
    number: int | None = None,
    discard_steps: bool = False,
) -> Effect:
    """Put back all that a correction changed, or raise Conflict if a later one changed it again.

    A reopening after which play went on is undone only with `discard_steps`. `number` is the
    event's, and `confirmed` is as for `carry_out`.
    """
    manager = access.require_league_manager(caller, correction.club)

    def plan(draft: Draft) -> Effect:
        entry = draft.correction = Correction.objects.get(pk=correction.pk)
        if entry.undone_at:
            raise Conflict("This correction has already been undone.", code="already_undone")
        entry.undone_at, entry.undone_by = timezone.now(), manager
        changes = list(entry.changes.select_related("event__night"))
        _require_latest(changes)
        placings = placings_by_event(change.event for change in changes if change.event)
        summary = list(entry.summary)
        for change in changes:
            if event := change.event:
                require_current(event, number)
                summary += _undo_event(draft, event, placings[event.pk], change, discard_steps)
            elif change.season_id:
                refit = needs_refit(change.before, change.after)
                earlier = {
                    key: was for key, was in change.before.items() if was != change.after[key]
                }
                restore_season(draft.edit_season(change.season_id, refit=refit), earlier)
        return Effect(entry, summary, draft.rank())

    effect, is_stored = carry_out(correction.club, plan, preview=preview, confirmed=confirmed)
    return effect if is_stored else effect._replace(correction=None)


def _require_latest(changes: Sequence[Change]) -> None:
    """Raise Conflict, naming it, if a later correction that stands changed the same thing."""
    own = {change.event_id or change.season_id: change for change in changes}
    later = Change.objects.filter(
        Q(event__in=own) | Q(event=None, season__in=own),
        pk__gt=max((change.pk for change in changes), default=0),
        correction__undone_at=None,
    )
    for other in later.order_by("-pk"):
        if other.builds_on(own[other.event_id or other.season_id]):
            subject, reason = other.event or other.season, other.correction.reason
            detail = f"{subject} was changed again by “{reason}”. Undo that first."
            raise Conflict(detail, code="changed_since")


def _undo_event(
    draft: Draft, event: Event, placings: list[Placing], change: Change, discard_steps: bool
) -> list[str]:
    """Draft an event without one change, and return lines on whatever else is lost by that."""
    now = event_snapshot(event, placings)
    was_played_on = change.is_reopening and (
        event.log != change.before.get("log", event.log) or change.has_other_results(now)
    )
    if was_played_on and not discard_steps:
        detail = f"{event} was played on after it was reopened. Send discard_steps to lose that."
        raise Conflict(detail, code="changed_since", field="discard_steps")
    if event.season_id:
        draft.edit_season(event.season_id)
    _restore_fields(draft, event, change)
    placings, field = _restored_results(event, placings, change)
    placings = checked_placings(event, placings, draft.who, **field)
    draft.put_event(event, placings)
    if not was_played_on:
        return []
    lost = describe_event(now, event_snapshot(event, placings), draft.who)
    return ["All that was entered since goes too:", *lost]


def _restore_fields(draft: Draft, event: Event, change: Change) -> None:
    before = change.before
    for field in change.details:
        if field == "date":
            event.night = draft.night_on(date.fromisoformat(before["date"]))
        elif field == "season":
            event.season = Season.objects.filter(pk=before["season"]).first()
        else:
            setattr(event, field, before[field])
    if change.decides_results:
        event.status, event.from_hands = before["status"], before["from_hands"]
        event.log = before.get("log", event.log)


def _restored_results(
    event: Event, placings: list[Placing], change: Change
) -> tuple[list[Placing], dict[str, Any]]:
    """Return the results of an event whose fields are restored, and the size of its field."""
    if event.is_running:
        return steps.finishes(steps.play(steps_of(event), cash=event.is_cash), event.buy_in), {}
    if event.from_hands:
        placings, event.big_blind = cash_results(event.night, event.currency)
        return placings, {}
    before = change.before
    earlier = [Placing(**placing) for placing in before["results"]]
    field = {"players": event.players, "entries": event.entries}
    if change.decides_results:
        placings, field = earlier, {key: before[key] for key in field}
    if not event.is_cash and (change.decides_results or "buy_in" in change.details):
        # A sheet can give players buy-ins of their own, which hold while the event's is the same.
        own = {each.player: each.buy_in for each in earlier if before["buy_in"] == event.buy_in}
        placings = [each._replace(buy_in=own.get(each.player, event.buy_in)) for each in placings]
    return placings, field
