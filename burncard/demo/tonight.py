"""Gives the demo club a tournament that is running, and weekly nights that are planned."""

from calendar import TUESDAY
from datetime import datetime, time, timedelta
from random import Random
from typing import Final

from django.utils import timezone

from club.common.caller import Caller
from club.leagues.models import Event, Season
from club.leagues.selectors.seating import seating_of
from club.leagues.services.answers import answer
from club.leagues.services.clock import operate_clock
from club.leagues.services.events import create_event
from club.leagues.services.links import share_display, share_plans
from club.leagues.services.planning import plan_events
from club.leagues.services.seating import draw_seats, move_player
from club.leagues.services.steps import add_step
from club.leagues.services.structures import build_structure
from club.members.models import Member
from poker.engine.amounts import chips
from poker.league.scoring.steps import CHECK_IN, OUT
from poker.league.tournament.clock import NEXT, START
from poker.league.tournament.prizes import PrizeRules

_KNOCKOUTS: Final = 3
_LEVELS_PLAYED: Final = 3
_WEEKS: Final = 8


def add_tonight(*, manager: Member, season: Season, names: list[str]) -> None:
    caller, club = Caller(user=manager.user), manager.club
    built = build_structure(
        caller=caller, club=club, preset="regular", players=len(names)
    ).structure
    running = create_event(
        caller=caller,
        club=club,
        season=season,
        buy_in=chips(20),
        levels=built.levels,
        stack=built.stack,
        entries_close_after=_LEVELS_PLAYED,
        prizes=PrizeRules(unit=chips(5), bounty=chips(5)),
    )
    _play(caller, running, names)
    tonight = club.night_of(timezone.now())
    tuesday = tonight + timedelta(days=(TUESDAY - tonight.weekday() - 1) % 7 + 1)
    planned, *_ = plan_events(
        caller=caller,
        club=club,
        starts_at=datetime.combine(tuesday, time(19, 30), club.zone),
        weeks=_WEEKS,
        place="The back room of the Ferry Inn",
        note="Doors open at seven.",
        max_players=12,
        season=season,
        buy_in=running.buy_in,
        setup_of=running,
    )
    for at, name in enumerate(names):
        answer(caller=caller, event=planned, player=name, is_coming=at % 7 != 3)
    share_plans(caller=caller, club=club)


def _play(caller: Caller, event: Event, names: list[str]) -> None:
    random = Random(13)
    add_step(caller=caller, event=event, type=CHECK_IN, players=names)
    draw_seats(caller=caller, event=event)
    for action in (START, *[NEXT] * _LEVELS_PLAYED):
        operate_clock(caller=caller, event=event, action=action)
    for _ in range(_KNOCKOUTS):
        table = random.choice(seating_of(event).tables)
        loser, winner = (each.person.id for each in random.sample(table.seats, 2))
        add_step(caller=caller, event=event, type=OUT, players=[loser], by=winner)
        seating = seating_of(event)
        for move in seating.due:
            mover = seating.tables[move.from_table - 1].seats[0].person.id
            move_player(caller=caller, event=event, players=[mover], to_table=move.to_table)
    share_display(caller=caller, event=event)
