"""One round: a new club plays and imports while each harm strikes once, in an order from a seed."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from random import Random

from harness.bot_tables import BotTable, playing
from harness.faults.checks import faults_of
from harness.faults.stages import Embedded, Play, Scaled
from harness.faults.uploads import History, Uploads

_TABLES = 3


@dataclass
class Outcome:
    harms: list[str] = field(default_factory=list)
    during_import: int = 0
    """How many of the harms struck while an import was under way."""
    actions: int = 0
    imported: int = 0
    faults: list[str] = field(default_factory=list)


def play_round(stage: Embedded | Scaled, *, seed: int, hands: int) -> Outcome:
    """The seed decides the hands, the bots' choices and the harms' order and pauses."""
    site, outcome = stage.site, Outcome()
    club = site.new_club()
    uploads = Uploads(club, History(site.folder, hands=hands, seed=seed))
    with ExitStack() as stack:
        stack.enter_context(closing(club.api))
        tables = [
            BotTable(site.url, club.token, club.slug, seats=4, seed=seed * _TABLES + number)
            for number in range(_TABLES)
        ]
        for table in tables:
            stack.enter_context(closing(table.client))
        try:
            with playing(tables):
                _do_harm(stage, Play(tables, Random(seed)), uploads, outcome)
            for fault in faults_of(uploads, tables):
                outcome.faults.append(fault)
        except (RuntimeError, TimeoutError) as error:
            outcome.faults.append(str(error))
    outcome.actions = sum(len(taken) for each in tables for taken in each.acknowledged.values())
    outcome.imported = len(uploads.ids) * uploads.history.hands
    return outcome


def _do_harm(stage: Embedded | Scaled, play: Play, uploads: Uploads, outcome: Outcome) -> None:
    harms = stage.harms()
    for harm in play.chance.sample(harms, len(harms)):
        # The last import may be finished, or waiting for a sweep.
        uploads.start_another()
        play.pause(0.3)
        outcome.harms.append(harm.__name__.replace("_", " "))
        outcome.during_import += uploads.is_running()
        harm(play)
        play.goes_on(f"play to go on after: {outcome.harms[-1]}")
