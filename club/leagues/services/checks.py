"""The checks that an event passes before it is saved, however it was entered. None reads a row."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Final

from club.common.errors import Conflict, Invalid, Refused
from club.common.text import name_key
from club.leagues.limits import MAX_MULTIPLIER
from club.leagues.models import Event, Season, Status
from club.leagues.selectors.people import Person
from poker.engine.amounts import format_amount
from poker.league.scoring.cash import in_big_blinds
from poker.league.scoring.places import field_size
from poker.league.scoring.scheme import BIG_BLINDS, NET
from poker.league.scoring.steps import Placing
from poker.league.sheets.text import fold

OUT_OF_DATE: Final = (
    "Something else was entered meanwhile, so this was not taken. Look again first."
)


def require_current(event: Event, number: int | None) -> None:
    """Raise Conflict if a `number` is given, and the event has changed since it had that one."""
    if number is not None and number != event.next_number:
        raise Conflict(
            OUT_OF_DATE, code="out_of_date", field="number", next_number=event.next_number
        )


def require_tournament(event: Event) -> None:
    if event.is_cash:
        detail = "A cash game has no levels, seats or prizes. Only a tournament does."
        raise Refused(detail, code="not_a_tournament")


def require_live(event: Event) -> None:
    if event.is_dealt:
        detail = "A dealt tournament does that by itself, from its hands."
        raise Conflict(detail, code="runs_itself")


def checked_placings(
    event: Event,
    placings: Sequence[Placing],
    who: Mapping[str, Person],
    *,
    players: int | None = None,
    entries: int | None = None,
) -> list[Placing]:
    """Check an event's results, set the figures that follow from them, and return them to store.

    `players` and `entries` are the whole field's, where that is more than the results show.
    """
    if event.multiplier > MAX_MULTIPLIER:
        detail = f"A multiplier is at most {format_amount(MAX_MULTIPLIER)}."
        raise Invalid(detail, field="multiplier")
    if any(placing.player not in who for placing in placings):
        detail = f"This would give a result in {event} to a player who has been deleted."
        raise Conflict(detail, code="player_deleted")
    if event.status != Status.REMOVED:
        _check_distinct(who[placing.player] for placing in placings)
    event.players, least = field_size((placing.place for placing in placings), players, entries)
    event.entries = max(least, event.players + sum(placing.entries - 1 for placing in placings))
    event.gap = 0 if event.from_hands else sum(placing.net for placing in placings)
    if event.is_cash and event.big_blind and not event.from_hands:
        return [f._replace(big_blinds=in_big_blinds(f.net, event.big_blind)) for f in placings]
    return list(placings)


def identity(event: Event) -> tuple[date, str, str]:
    """Return what no two events of one season share."""
    return event.date, event.kind, fold(event.name)


def check_fit(season: Season, events: Iterable[Event], others: Iterable[Event]) -> None:
    """Refuse events that do not suit a season, or clash with each other or with its `others`."""
    taken = {identity(other): other for other in others}
    currencies = {name_key(other.currency): other.currency for other in taken.values()}
    for event in events:
        if event.status in (Status.REMOVED, Status.CANCELLED):
            continue
        if not season.covers(event.date):
            detail = f"{event.date} is outside the dates of {season}."
            raise Refused(detail, code="outside_season", field="date")
        if (twin := taken.setdefault(identity(event), event)) is not event:
            detail = f"{season} already has {twin}. Give a second event of that night another name."
            raise Conflict(detail, code="event_exists", field="name")
        if season.is_cash:
            _check_cash(event, season, currencies)
            currencies.setdefault(name_key(event.currency), event.currency)


def _check_distinct(persons: Iterable[Person]) -> None:
    for person, count in Counter(persons).items():
        if count > 1:
            detail = f"{person.name} has {count} results in one event."
            raise Refused(detail, code="repeated_player", field="results")


def _check_cash(event: Event, season: Season, currencies: Mapping[str, str]) -> None:
    if not event.is_cash:
        detail = f"A season that ranks by chips takes cash games only, so {season} cannot hold"
        raise Refused(f"{detail} {event}.", code="cash_season", field="season")
    if season.ranking == BIG_BLINDS and not (event.big_blind or event.from_hands):
        detail = f"{season} ranks by big blinds, so {event} needs its big blind."
        raise Invalid(detail, field="big_blind")
    others = [name for key, name in currencies.items() if key != name_key(event.currency)]
    if season.ranking == NET and others:
        detail = f"{season} is counted in {others[0]}, which cannot be added to {event.currency}."
        raise Refused(detail, code="other_currency", field="currency")
