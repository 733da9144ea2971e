"""Reads what the pages of a night and of a running event list."""

from collections.abc import Iterable, Mapping
from typing import Final

from django.db.models import Count, Q

from club.common.text import alphabetical
from club.hands.models import Night
from club.leagues.models import Event
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.people import Labels, Person, people
from club.members.models import Club
from club.tables.models import Kind, Table
from poker.engine.amounts import format_amount
from poker.league.scoring import steps

MAX_REGULARS: Final = 500
_VERBS: Final = {
    steps.CHECK_IN: "checked in",
    steps.WITHDRAW: "taken off the list",
    steps.REBUY: "bought more chips",
    steps.OUT: "out",
    steps.ADD_ON: "took the add-on",
    steps.SPLIT: "agreed to split the prizes",
    steps.SWAP: "swapped seats",
    steps.BUY_IN: "bought in for",
    steps.CASH_OUT: "cashed out",
}


def regulars(club: Club, labels: Labels, *, but: Iterable[str] = ()) -> list[Person]:
    """Return the players who are likeliest to turn up, by name.

    A name that is known only from a site's hands is left out until it has a result.
    """
    players = club.players.current().exclude(pk__in=but).annotate(played=Count("results"))
    known = players.filter(Q(is_unmatched=False) | Q(played__gt=0)).order_by("-played", "name")
    rows = known.values_list("pk", "name")[:MAX_REGULARS]
    found = [Person(str(pk), labels.get(pk, name)) for pk, name in rows]
    return sorted(found, key=lambda person: alphabetical(person.name))


def tournament_tables(night: Night) -> list[Table]:
    """Return the tournament tables attached to the night, and the open ones that could be.

    Those that a tournament opened for its own seating are left out.
    """
    tables = Table.objects.filter(
        club=night.club_id, kind=Kind.TOURNAMENT, highlight=False, link__number=None
    )
    return list(tables.filter(Q(night=night) | Q(night=None, is_closed=False)).order_by("name"))


def describe_steps(event: Event, labels: Labels | None = None) -> list[str]:
    """Return a sentence for each step of an event's log, latest first."""
    log = steps_of(event)
    who = people((player for step in log for player in (*step.players, *step.by)), labels)
    return [_sentence(step, who) for step in reversed(log)]


def _sentence(step: steps.Step, who: Mapping[str, Person]) -> str:
    names = [who[player].name for player in step.players]
    subject = f"{len(names)} players" if len(names) > 3 else " and ".join(names) or "Nobody"
    if step.type == steps.DRAW:
        return "Seats drawn"
    if step.type == steps.BREAK_TABLE:
        return "A table broken"
    if step.type == steps.MOVE:
        return subject + "".join(f" moved to table {to.table}, seat {to.seat}" for to in step.seats)
    sentence = f"{subject} {_VERBS[step.type]}"
    if step.type in steps.CASH_STEPS:
        return f"{sentence} {format_amount(step.amount)}"
    by = dict.fromkeys(who[player].name for player in step.by if player)
    return f"{sentence}, knocked out by {' and '.join(by)}" if by else sentence
