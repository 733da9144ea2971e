"""Reads events, with their steps, results and knockouts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.owned import one_of
from club.common.text import alphabetical
from club.hands.models import Hand, Night
from club.leagues.models import Event, EventKind, Play, Result, Status
from club.leagues.selectors.people import Labels, Person, people
from club.leagues.selectors.seasons import as_finished
from club.leagues.stored import read_log
from club.members.models import Club
from poker.league.scoring import scheme
from poker.league.scoring.steps import OUT, Placing, Step, play


class EventKnockout(NamedTuple):
    """A player's exit from an event. `hand_id` is its hand's public id, if that is stored."""

    event: Event
    player: Person
    by: Person | None
    hand_id: UUID | None
    by_key: str
    """The id under which `by` is stored in the event."""


@dataclass(slots=True)
class ResultLine:
    """A `Placing` with its player's name, and with its points if it counts in a season."""

    person: Person
    placing: Placing
    points: int | None
    is_in: bool
    is_tied: bool

    @property
    def cash_out(self) -> int:
        return self.placing.buy_in + self.placing.net


def get_event(caller: Caller, event_id: UUID) -> Event:
    events = Event.objects.visible_to(caller).select_related("club", "night", "season")
    return one_of(events, "event", pk=event_id)


def with_winners(events: QuerySet[Event]) -> QuerySet[Event]:
    """Prepare events for a list: leave out their logs, and prefetch each one's `winners`."""
    firsts = Result.objects.filter(place=1, event__status=Status.FINISHED)
    winners = Prefetch("results", firsts.select_related("player__merged_into"), "winners")
    listed = events.select_related("night").defer("log").order_by("created_at")
    return listed.prefetch_related(winners)


def usual_stakes(club: Club, kind: str) -> dict[str, Any]:
    """Return the buy-in and big blind of the latest event of this kind that was typed in."""
    typed = club.events.in_effect().filter(kind=kind, origin="", from_hands=False)
    return dict(typed.order_by("created_at").values("buy_in", "big_blind").last() or {})


def last_set_up(club: Club, *, but: Event | None = None, play: str = Play.LIVE) -> Event | None:
    """Return the tournament whose set-up "last time" means, if it had one.

    That is the latest to be played, or else the latest to be planned.
    """
    typed = club.events.in_effect().filter(
        kind=EventKind.TOURNAMENT, origin="", seeding={}, play=play
    )
    others = typed.exclude(pk=but.pk) if but else typed
    latest = others.select_related("night").defer("log").order_by("night__date", "created_at")
    event = latest.exclude(status=Status.PLANNED).last() or latest.exclude(structure={}).last()
    return event if event and (event.structure or event.prizes) else None


def event_of_club(club: Club, event_id: UUID, *, field: str) -> Event:
    """Return the club's event that a request's field names, or raise NotFound."""
    if event := club.events.filter(pk=event_id).first():
        return event
    raise NotFound("The club has no such event.", field=field)


def steps_of(event: Event) -> list[Step]:
    return read_log(event.log)


def placings_of(event: Event) -> list[Placing]:
    return placings_by_event([event])[event.pk]


def placings_by_event(events: Iterable[Event]) -> dict[UUID, list[Placing]]:
    """Return each event's stored results, best first, in one query."""
    found: dict[UUID, list[Placing]] = {event.pk: [] for event in events}
    rows = Result.objects.filter(event__in=found).order_by("place", "player_id")
    for event, player, *rest in rows.values_list("event", *Placing._fields):
        found[event].append(Placing(str(player), *rest))
    return found


def result_lines(event: Event, labels: Labels | None = None) -> list[ResultLine]:
    """Return an event's results with names and points, by place and then by name."""
    placings = placings_of(event)
    who = people((placing.player for placing in placings), labels)
    game = play(steps_of(event), cash=event.is_cash) if event.is_running else None
    points = points_in(event, placings)
    places = Counter(placing.place for placing in placings)
    lines = [
        ResultLine(
            who[placing.player],
            placing,
            points.get(placing.player),
            is_in=bool(game and game.is_in(placing.player)),
            is_tied=places[placing.place] > 1,
        )
        for placing in placings
    ]
    return sorted(lines, key=lambda line: (line.placing.place, alphabetical(line.person.name)))


def points_in(event: Event, placings: list[Placing]) -> Mapping[str, int]:
    """Return each player's points, or nothing unless the event is finished and in a season."""
    if event.season is None or event.status != Status.FINISHED:
        return {}
    scored = as_finished(event, placings)
    return {each.result.player: each.points for each in scheme.score(event.season.scheme, scored)}


def knockouts_of(night: Night, labels: Labels | None = None) -> list[EventKnockout]:
    """Return the knockouts in the night's tournaments, earliest first."""
    return knockouts_in(night.events.in_effect().order_by("created_at"), labels)


def knockouts_in(events: Iterable[Event], labels: Labels | None = None) -> list[EventKnockout]:
    """Return the knockouts in these events' logs, earliest first within each event."""
    outs = [
        (event, player, by, step.hand)
        for event in events
        for step in steps_of(event)
        if step.type == OUT
        for player, by in zip_longest(step.players, step.by)
    ]
    who = people((each for _, player, by, _ in outs for each in (player, by)), labels)
    hands = Hand.objects.filter(public_id__in={hand for *_, hand in outs if hand})
    stored = {str(pk): pk for pk in hands.values_list("public_id", flat=True)}
    return [
        EventKnockout(event, who[player], who.get(by or ""), stored.get(hand or ""), by or "")
        for event, player, by, hand in outs
    ]
