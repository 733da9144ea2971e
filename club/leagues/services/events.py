"""Starts, runs and finishes a night's tournaments and cash games."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.text import clean_name
from club.hands.services.nights import night_on
from club.leagues import access
from club.leagues.models import Event, EventKind, Season, Status
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.selectors.from_hands import cash_results
from club.leagues.selectors.people import people
from club.leagues.services.checks import require_current
from club.leagues.services.players import player_ids
from club.leagues.services.results import is_name_taken, save_event, typed_placings
from club.leagues.services.unit_of_work import UnitOfWork, writing
from club.members.models import Club
from poker.engine.amounts import WHOLE
from poker.league.scoring import steps
from poker.league.scoring.cash import count_chips
from poker.league.scoring.steps import Step
from poker.league.scoring.tournament import Tournament
from poker.league.sheets.dates import YEARS


def create_event(
    *,
    caller: Caller,
    club: Club,
    kind: str = EventKind.TOURNAMENT,
    day: date | None = None,
    season: Season | None = None,
    name: str = "",
    buy_in: int = 0,
    big_blind: int | None = None,
    multiplier: int = WHOLE,
    results: Sequence[Mapping[str, Any]] = (),
    players: int | None = None,
    entries: int | None = None,
) -> Event:
    """Start an event, tonight unless a day is given. With `results` it is finished at once."""
    access.require_scorekeeper(caller, club)
    with writing(club) as work:
        event = Event(
            club=club,
            night=night_on(club=club, day=checked_day(day or club.night_of(timezone.now()))),
            season=season,
            kind=kind,
            name=clean_name(name) if name.strip() else "",
            currency=club.currency,
            buy_in=buy_in,
            big_blind=big_blind,
            multiplier=multiplier,
            status=Status.FINISHED if results else Status.RUNNING,
        )
        save_event(work, event, typed_placings(event, results), players=players, entries=entries)
    return event


def checked_day(day: date) -> date:
    """Return the day, or raise Invalid if its year is out of range."""
    if day.year not in YEARS:
        raise Invalid(f"A date is from {YEARS[0]} to {YEARS[-1]}.", field="date")
    return day


def add_step(
    *,
    caller: Caller,
    event: Event,
    type: str,
    players: Sequence[str],
    by: str | None = None,
    stacks: Sequence[int] = (),
    amount: int | None = None,
    chips: Mapping[str, int] | None = None,
    number: int | None = None,
) -> None:
    """Add a step, such as a check-in or an elimination, to a running event's log.

    `number`, if given, must be the event's `next_number`, so that a stale page decides nothing.
    """
    access.require_scorekeeper(caller, event.club)
    with _running(event, number) as (work, event):
        log = steps_of(event)
        ids = player_ids(
            club=event.club,
            named=[*players, by] if by else players,
            field="players",
            create=type in (steps.CHECK_IN, steps.BUY_IN),
            stored=(player for step in log for player in step.players),
        )
        step = Step(type, ids[: len(players)])
        if type == steps.OUT:
            step = step._replace(by=ids[len(players) :] * len(players), stacks=stacks)
        elif type in steps.CASH_STEPS and event.is_cash:
            step = step._replace(amount=_amount(event, type, amount, chips))
        write_log(work, event, [*log, step])


def undo_step(*, caller: Caller, event: Event, number: int | None = None) -> None:
    """Remove the last step from a running event's log. `number` is as for `add_step`."""
    access.require_scorekeeper(caller, event.club)
    with _running(event, number) as (work, event):
        if not event.log:
            raise Conflict("There is nothing to undo.", code="nothing_to_undo")
        write_log(work, event, steps_of(event)[:-1])


def write_log(work: UnitOfWork, event: Event, log: Sequence[Step]) -> None:
    """Replace a running event's log, and save the results that follow from it."""
    if len(log) > steps.MAX_STEPS:
        raise Refused(f"An event has at most {steps.MAX_STEPS:,} steps.", code="too_many_steps")
    who = people(player for step in log for player in (*step.players, *step.by))
    game = steps.play(log, cash=event.is_cash, names={pk: p.name for pk, p in who.items()})
    event.log = stored_log(log)
    save_event(work, event, steps.finishes(game, event.buy_in))


def stored_log(log: Sequence[Step]) -> list[dict[str, Any]]:
    """Return steps as `Event.log` reads back from the database."""
    return [
        step._asdict() | {key: list(getattr(step, key)) for key in ("players", "by", "stacks")}
        for step in log
    ]


def finish_event(
    *,
    caller: Caller,
    event: Event,
    results: Sequence[Mapping[str, Any]] = (),
    players: int | None = None,
    entries: int | None = None,
    tie: bool = False,
    number: int | None = None,
) -> None:
    """Finish an event by its log, or by `results`.

    Players whom `results` leave out come after those listed. With `tie`, those still in a
    tournament share first place. A cash game closes whatever its count: a player who was not
    cashed out has lost everything. `number` is as for `add_step`.
    """
    access.require_scorekeeper(caller, event.club)
    with _running(event, number) as (work, event):
        placings = placings_of(event)
        if results:
            placings = steps.completed(typed_placings(event, results, placings), placings)
            placings = steps.by_net(placings) if event.is_cash else placings
        elif not tie:
            _require_winner(event)
        if not placings:
            raise Refused("Nobody has played, so there is no result.", code="no_players")
        event.status = Status.FINISHED
        save_event(work, event, placings, players=players, entries=entries)


def save_results_from_hands(work: UnitOfWork, event: Event) -> None:
    """Save a cash event with the results that its night's hands give."""
    placings, event.big_blind = cash_results(event.night, event.currency)
    save_event(work, event, placings)


def give_unused_name(event: Event) -> None:
    """Number an automatic event's name until no other of its night and season has it."""
    title, number = event.title[:90], 1
    while is_name_taken(event):
        number += 1
        event.name = f"{title} {number}"


@contextmanager
def _running(event: Event, number: int | None) -> Iterator[tuple[UnitOfWork, Event]]:
    """Lock the league, and yield a fresh copy of an event that is running and at step `number`.

    The caller's own copy is brought up to date only if the write succeeds.
    """
    with writing(event.club) as work:
        fresh = Event.objects.select_related("club", "night").get(pk=event.pk)
        if not fresh.is_running:
            detail = f"This event is {fresh.status}. A manager can correct it."
            raise Conflict(detail, code="not_running")
        require_current(fresh, number)
        yield work, fresh
        event.refresh_from_db()


def _require_winner(event: Event) -> None:
    game = steps.play(steps_of(event), cash=event.is_cash)
    if isinstance(game, Tournament) and len(game.remaining) > 1:
        detail = f"{len(game.remaining)} players are still in. Tap them out, or let them tie."
        raise Refused(detail, code="still_playing", field="tie")


def _amount(event: Event, type: str, amount: int | None, chips: Mapping[str, int] | None) -> int:
    """Return a cash step's amount: as typed, as counted in chips, or else the usual buy-in."""
    if amount is not None and chips:
        raise Invalid("Give an amount or a count of chips, not both.", field="amount")
    if chips:
        return count_chips(chips, event.club.chip_values)
    if amount is not None:
        return amount
    if type == steps.BUY_IN and event.buy_in:
        return event.buy_in
    raise Invalid("Give an amount, or a count of chips.", field="amount")
