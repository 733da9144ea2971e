"""Saves an event with its results, after the checks that every way of entering them shares."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from club.common.errors import Conflict, Invalid, Refused
from club.leagues.limits import MAX_MULTIPLIER
from club.leagues.models import Event, Result, Season, Status
from club.leagues.selectors.people import people
from club.leagues.services.players import player_ids
from club.leagues.services.unit_of_work import UnitOfWork, require_open
from poker.engine.amounts import format_amount
from poker.league.scoring.cash import in_big_blinds
from poker.league.scoring.places import field_size
from poker.league.scoring.scheme import BIG_BLINDS
from poker.league.scoring.steps import Placing, by_net
from poker.league.sheets.text import fold


def save_event(
    work: UnitOfWork,
    event: Event,
    placings: Sequence[Placing],
    *,
    players: int | None = None,
    entries: int | None = None,
) -> None:
    """Check an event, save it, and replace its results.

    `players` and `entries` are the whole field's, where that is more than the results show.
    """
    if event.multiplier > MAX_MULTIPLIER:
        detail = f"A multiplier is at most {format_amount(MAX_MULTIPLIER)}."
        raise Invalid(detail, field="multiplier")
    if event.status != Status.REMOVED:
        _check_distinct(placings)
    if event.season_id:
        counts = not event.is_running
        season = (
            work.edit_season(event.season_id) if counts else Season.objects.get(pk=event.season_id)
        )
        _check_fits_season(event, season)
        event.season = season
    event.players, least = field_size((placing.place for placing in placings), players, entries)
    event.entries = max(least, event.players + sum(placing.entries - 1 for placing in placings))
    event.gap = 0 if event.from_hands else sum(placing.net for placing in placings)
    if event.is_cash and event.big_blind and not event.from_hands:
        placings = [f._replace(big_blinds=in_big_blinds(f.net, event.big_blind)) for f in placings]
    event.save()
    event.results.all().delete()
    Result.objects.bulk_create(_result(event, placing) for placing in placings)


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


def event_of_same_name(event: Event) -> Event | None:
    """Return another event of the same season, night, kind and name, if there is one."""
    others = Event.objects.standing().filter(
        season=event.season_id, night=event.night, kind=event.kind
    )
    same = (other for other in others.exclude(pk=event.pk) if fold(other.name) == fold(event.name))
    return next(same, None) if event.season_id else None


def _check_distinct(placings: Sequence[Placing]) -> None:
    who = people(placing.player for placing in placings)
    for person, count in Counter(who[placing.player] for placing in placings).items():
        if count > 1:
            detail = f"{person.name} has {count} results in one event."
            raise Refused(detail, code="repeated_player", field="results")


def _check_fits_season(event: Event, season: Season) -> None:
    require_open(season)
    if event.status == Status.REMOVED:
        return
    if not season.covers(event.date):
        detail = f"{event.date} is outside the dates of {season}."
        raise Refused(detail, code="outside_season", field="date")
    if twin := event_of_same_name(event):
        detail = f"{season} already has {twin}. Give a second event of that night another name."
        raise Conflict(detail, code="event_exists", field="name")
    if season.is_cash:
        _check_cash(event, season)


def _check_cash(event: Event, season: Season) -> None:
    if not event.is_cash:
        detail = f"{season} ranks by chips won, so it takes cash games only."
        raise Refused(detail, code="cash_season", field="season")
    if season.ranking == BIG_BLINDS:
        if not (event.big_blind or event.from_hands):
            detail = f"{season} ranks by big blinds, so {event} needs its big blind."
            raise Invalid(detail, field="big_blind")
    elif (
        other := season.events.standing()
        .exclude(currency=event.currency)
        .exclude(pk=event.pk)
        .first()
    ):
        detail = (
            f"{season} is counted in {other.currency}, which cannot be added to {event.currency}."
        )
        raise Refused(detail, code="other_currency", field="currency")
