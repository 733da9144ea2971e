"""Plans events ahead, once or weekly, and moves, cancels or starts them."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, Final
from uuid import uuid4

from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.text import optional_name
from club.hands.services.nights import night_on
from club.leagues import access
from club.leagues.models import Event, Status
from club.leagues.models.events import NOTE_LENGTH
from club.leagues.selectors.answers import attendance_of
from club.leagues.selectors.seasons import likely_season
from club.leagues.services.checks import require_current
from club.leagues.services.events import checked_day, new_event
from club.leagues.services.results import save_event
from club.leagues.services.running import running, write_log
from club.leagues.services.setup import apply_setup
from club.leagues.services.steps import add_entrants
from club.leagues.services.unit_of_work import writing
from club.members.models import Club
from poker.league.scoring.steps import BUY_IN, CHECK_IN, Step

_OWN_FIELDS: Final = ("place", "note", "max_players")
_UNPLAYED: Final = (Status.PLANNED, Status.CANCELLED)


def plan_events(
    *, caller: Caller, club: Club, starts_at: datetime, weeks: int = 1, **details: Any
) -> list[Event]:
    """Plan an event, and the same again at that local time in each of the following weeks.

    `details` are a `place`, a `note` and `max_players`, and all that `new_event` takes.
    """
    access.require_scorekeeper(caller, club)
    plan = {field: details.pop(field) for field in _OWN_FIELDS if field in details}
    first, series = _local(club, starts_at), uuid4() if weeks > 1 else None
    events = []
    with writing(club) as work:
        for week in range(weeks):
            event = new_event(club, club.night_of(first), **details)
            event.status, event.series = Status.PLANNED, series
            _set_plan(event, plan | {"starts_at": first + timedelta(weeks=week)})
            if week:
                _keep_in_a_season(event)
            save_event(work, event, [])
            events.append(event)
    return events


def change_plan(
    *,
    caller: Caller,
    event: Event,
    later_weeks: bool = False,
    number: int | None = None,
    **changes: Any,
) -> None:
    """Move a planned event, change its details, or say whether it is `cancelled`.

    With `later_weeks`, whatever differs changes in the rest of its series too. The answers stay.
    """
    access.require_scorekeeper(caller, event.club)
    with writing(event.club) as work:
        event.refresh_from_db()
        if event.status not in _UNPLAYED or event.starts_at is None:
            raise Conflict(f"This event is {event.status}, so it has no plan.", code="not_planned")
        require_current(event, number)
        if "cancelled" in changes:
            changes["status"] = Status.CANCELLED if changes.pop("cancelled") else Status.PLANNED
        was = event.starts_at.astimezone(event.club.zone)
        # Times of one zone differ by the wall clock, which a weekly night keeps through the year.
        shift = (
            _local(event.club, changes.pop("starts_at")) - was if "starts_at" in changes else None
        )
        changes = {field: new for field, new in changes.items() if getattr(event, field) != new}
        series = [event, *(_later_weeks(event) if later_weeks else ())]
        # Or a week that moves on would meet the next, which has yet to move.
        for each in reversed(series) if shift and shift > timedelta() else series:
            moved = {"starts_at": _start_of(each) + shift} if shift else {}
            _set_plan(each, changes | moved)
            if each is not event:
                _keep_in_a_season(each)
            save_event(work, each, [])


def start_event(*, caller: Caller, event: Event, number: int | None = None) -> None:
    """Start a planned event with those who said that they are coming, and have a place."""
    member = access.require_scorekeeper(caller, event.club)
    with running(event, number, starts=False) as (work, event):
        if not event.is_planned:
            raise Conflict("This event has already started.", code="not_planned")
        coming = [person.id for person in attendance_of(event).coming]
        if event.is_cash and coming and not event.buy_in:
            raise Invalid("Give the game a buy-in, or sit its players down.", field="buy_in")
        step = (
            Step(BUY_IN, coming, amount=event.buy_in) if event.is_cash else Step(CHECK_IN, coming)
        )
        event.status = Status.RUNNING
        write_log(work, event, [step] if coming else [])
        if event.is_dealt:
            add_entrants(event, coming, host=member)


def _local(club: Club, moment: datetime) -> datetime:
    """Return a start in the club's time zone, or raise Refused if its night is over."""
    checked_day(moment.date())
    moment = moment if moment.tzinfo else moment.replace(tzinfo=club.zone)
    if club.night_of(moment) < club.night_of(timezone.now()):
        raise Refused(
            "That night is over, so it cannot be planned.", code="past", field="starts_at"
        )
    return moment.astimezone(club.zone)


def _start_of(event: Event) -> datetime:
    return timezone.localtime(event.starts_at, event.club.zone)


def _later_weeks(event: Event) -> list[Event]:
    if event.series is None:
        return []
    later = event.club.events.filter(
        series=event.series, status__in=_UNPLAYED, starts_at__gt=event.starts_at
    )
    return list(later.select_related("club", "night", "season").order_by("starts_at"))


def _set_plan(event: Event, changes: Mapping[str, Any]) -> None:
    for field, value in changes.items():
        setattr(event, field, value)
    event.name = optional_name(event.name)
    event.place = optional_name(event.place, field="place")
    event.note = optional_name(event.note, field="note", longest=NOTE_LENGTH)
    if "starts_at" in changes:
        day = checked_day(event.club.night_of(changes["starts_at"]))
        event.night = night_on(club=event.club, day=day)
    if "buy_in" in changes and not event.is_cash:
        apply_setup(event, {})


def _keep_in_a_season(event: Event) -> None:
    """Put a week that falls outside its season's dates into the season that it does fall in."""
    if event.season and not event.season.covers(event.date):
        event.season = likely_season(event.club, event.date, cash=event.is_cash)
