"""Plays one round, in which servers and workers are killed while a tournament moves its players."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Final

import psycopg

from harness.processes import Process, Site, wait_for
from harness.tournaments.bots import BotTournament, Style
from harness.tournaments.checks import faults_of
from harness.tournaments.records import record_on_server
from harness.tournaments.sites import Servers

_BOTS: Final = 60
_WRITING_LEDGER: Final = """
    SELECT 1 FROM pg_locks
    WHERE relation = 'tables_ledgerentry'::regclass AND mode = 'RowExclusiveLock'
"""
"""It finds a transaction that has taken chips from a seat or brought them, and not committed."""
_CONDUCTING: Final = "SELECT 1 FROM leagues_event WHERE needs_conducting"


@dataclass
class TournamentReport:
    kills: list[str] = field(default_factory=list)
    in_mid_move: int = 0
    """How many of the kills struck just as seats were seen to be changing."""
    hands: int = 0
    hand_for_hand: int = 0
    moves: int = 0
    """How often a player changed seats, to balance the tables or because one broke."""
    faults: list[str] = field(default_factory=list)


def play_tournament_round(running: Servers, *, seed: int) -> TournamentReport:
    """Play a round. The seed decides the tables' size, the bots' choices and the kills."""
    club, chance, report = running.site.new_club(), Random(seed), TournamentReport()
    # Either worker may be the one that is moving players, so they die together.
    victims = [[each] for each in running.web] + [running.workers or running.web]
    chance.shuffle(victims)
    moments = sorted(chance.sample(range(10, _BOTS + 1), len(victims)), reverse=True)
    with closing(club.api):
        tournament = BotTournament(
            club, running.urls, bots=_BOTS, seats=chance.randint(4, 6), seed=seed, style=Style(0.2)
        )
        try:
            with tournament.playing():
                for players_left, processes in zip(moments, victims, strict=True):
                    tournament.wait_until(players_left=players_left)
                    _kill_in_mid_move(running.site, tournament, processes, chance, report)
                tournament.wait_until(players_left=0)
            record = record_on_server(club, tournament.id)
        except (RuntimeError, TimeoutError) as error:
            report.faults.append(str(error))
        else:
            report.hands, report.moves = len(record.hands), record.changes_of_seat
            report.hand_for_hand = sum(hand.round > 0 for hand in record.hands)
            report.faults += faults_of(record, {bot.name: bot.place for bot in tournament.bots})
    if errors := tournament.failures()["500"]:
        report.faults.append(f"{errors} requests were answered with 500.")
    report.faults += running.errors()
    return report


def _kill_in_mid_move(
    site: Site,
    tournament: BotTournament,
    processes: list[Process],
    chance: Random,
    report: TournamentReport,
) -> None:
    with _watching_seats(site, chance) as are_changing:
        what = "seats to change"
        wait_for(lambda: are_changing() or not tournament.players_left(), 60, what, every=0.002)
        for process in processes:
            process.child.kill()
    report.in_mid_move += tournament.players_left() > 0
    report.kills.append(" and ".join(process.log.stem for process in processes))
    for process in processes:
        process.kill()
        process.start()


@contextmanager
def _watching_seats(site: Site, chance: Random) -> Iterator[Callable[[], bool]]:
    """Yield a function that says whether a tournament's seats are changing at this moment."""
    if url := site.env.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as database:
            yield lambda: bool(database.execute(_WRITING_LEDGER).fetchone())
        return
    # SQLite does not show another's transaction, so this aims at some moment of the conductor's.
    delay = chance.uniform(0, 0.05)

    def is_conducting() -> bool:
        if found := bool(site.sql(_CONDUCTING)):
            time.sleep(delay)
        return found

    yield is_conducting
