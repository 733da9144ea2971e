"""Starts a season's final with its qualifiers."""

from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Refused
from club.leagues import access
from club.leagues.models import Event, Season, Status
from club.leagues.selectors.events import last_set_up
from club.leagues.selectors.structures import chip_set_of
from club.leagues.services.events import new_event
from club.leagues.services.players import player_ids
from club.leagues.services.running import write_log
from club.leagues.services.unit_of_work import writing
from club.leagues.stored import read_structure, stored_structure
from poker.league.scoring.steps import CHECK_IN, Step
from poker.league.tournament.presets import build_preset


def start_final(*, caller: Caller, season: Season, stacks_by_points: bool = False) -> Event:
    """Start a tournament tonight for those who qualify. It counts in no season.

    It has last time's structure, or else the home game's, and no prizes.
    """
    club = season.club
    access.require_scorekeeper(caller, club)
    with writing(club) as work:
        season.refresh_from_db()
        rows = [row for row in season.table if row["qualifies"]]
        ids = player_ids(club=club, named=[row["player"] for row in rows], field="season")
        points = {player: row["points"] for player, row in zip(ids, rows, strict=True)}
        if len(points) < 2:
            detail = f"A final takes two players or more, and {len(points)} qualify in {season}."
            raise Refused(detail, code="too_few_players")
        name = f"{season.name[:90]} final"
        if club.events.filter(name=name, status=Status.RUNNING).exists():
            raise Conflict(f"The {name} is already running.", code="event_exists")
        event = new_event(club, club.night_of(timezone.now()), name=name)
        if last := last_set_up(club):
            event.structure, event.seats_per_table = last.structure, last.seats_per_table
            event.variant, event.betting = last.variant, last.betting
        if not read_structure(event.structure).stack:
            plan = build_preset("home", chip_set_of(club), len(points))
            event.structure = stored_structure(plan.structure)
        event.seeding = points if stacks_by_points else {}
        write_log(work, event, [Step(CHECK_IN, list(points))])
    return event
