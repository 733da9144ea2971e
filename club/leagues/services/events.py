"""Starts and finishes a night's tournaments and cash games."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.text import optional_name
from club.hands.services.nights import night_on
from club.leagues import access
from club.leagues.models import Event, EventKind, Play, Season, Status
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.selectors.from_hands import cash_results
from club.leagues.services.results import is_name_taken, save_event, typed_placings
from club.leagues.services.running import running
from club.leagues.services.setup import apply_setup, copy_setup
from club.leagues.services.unit_of_work import UnitOfWork, writing
from club.members.models import Club
from poker.engine.amounts import WHOLE
from poker.league.scoring import steps
from poker.league.scoring.tournament import Tournament
from poker.league.sheets.dates import YEARS


def create_event(
    *,
    caller: Caller,
    club: Club,
    day: date | None = None,
    results: Sequence[Mapping[str, Any]] = (),
    players: int | None = None,
    entries: int | None = None,
    **details: Any,
) -> Event:
    """Start an event, tonight unless a day is given. With `results` it is finished at once.

    `details` are as for `new_event`.
    """
    access.require_scorekeeper(caller, club)
    with writing(club) as work:
        event = new_event(club, day or club.night_of(timezone.now()), **details)
        event.status = Status.FINISHED if results else Status.RUNNING
        save_event(work, event, typed_placings(event, results), players=players, entries=entries)
    return event


def new_event(
    club: Club,
    day: date,
    *,
    kind: str = EventKind.TOURNAMENT,
    season: Season | None = None,
    name: str = "",
    buy_in: int = 0,
    big_blind: int | None = None,
    multiplier: int = WHOLE,
    play: str = Play.LIVE,
    setup_of: Event | None = None,
    **setup: Any,
) -> Event:
    """Return an event that is not yet saved.

    A tournament starts with the set-up of `setup_of`, changed by `setup` as in `apply_setup`.
    """
    event = Event(
        club=club,
        night=night_on(club=club, day=checked_day(day)),
        season=season,
        kind=kind,
        name=optional_name(name),
        currency=club.currency,
        buy_in=buy_in,
        big_blind=big_blind,
        multiplier=multiplier,
        play=play,
    )
    if setup_of:
        copy_setup(event, setup_of)
    if setup or setup_of or event.is_dealt:
        apply_setup(event, setup)
    return event


def checked_day(day: date) -> date:
    """Return the day, or raise Invalid if its year is out of range."""
    if day.year not in YEARS:
        raise Invalid(f"A date is from {YEARS[0]} to {YEARS[-1]}.", field="date")
    return day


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
    with running(event, number) as (work, event):
        if event.is_dealt and event.tables.exists():
            detail = "A dealt tournament finishes by itself. To end it early, abandon it."
            raise Conflict(detail, code="runs_itself")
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


def _require_winner(event: Event) -> None:
    game = steps.play(steps_of(event), cash=event.is_cash)
    if isinstance(game, Tournament) and len(game.remaining) > 1:
        detail = f"{len(game.remaining)} players are still in. Tap them out, or let them tie."
        raise Refused(detail, code="still_playing", field="tie")
