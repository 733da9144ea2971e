"""Makes the demo club's league: a closed season, the current one, and the cash game beside it."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random

from club.common.caller import Caller
from club.leagues.models import Event, EventKind, Season
from club.leagues.selectors.from_hands import results_on_offer
from club.leagues.services.corrections import correct_event
from club.leagues.services.events import create_event, finish_event
from club.leagues.services.results_from_hands import create_event_from_offer
from club.leagues.services.running import write_log
from club.leagues.services.seasons import adjust_points, close_season, create_season, share_season
from club.leagues.services.unit_of_work import writing
from club.members.models import Member
from club.members.services.players import players_named
from poker.engine.amounts import chips
from poker.league.scoring.scheme import NET
from poker.league.scoring.steps import CHECK_IN, OUT, Step

NIGHTS = 14
EARLIER_NIGHTS = 8


def add_seasons(*, manager: Member, names: Sequence[str], last_night: date) -> Season:
    """Add weekly nights up to `last_night`, alike on every run, and return the current season."""
    league = _League(manager, names)
    weeks = [last_night - timedelta(weeks=back) for back in range(NIGHTS + EARLIER_NIGHTS)][::-1]
    league.add_earlier_season(weeks[:EARLIER_NIGHTS])
    league.add_cash_season(weeks[-2])
    return league.add_current_season(weeks[EARLIER_NIGHTS:])


class _League:
    def __init__(self, manager: Member, names: Sequence[str]) -> None:
        self._caller, self._club = Caller(user=manager.user), manager.club
        self._random = Random(27)
        players = players_named(club=self._club, names=names)
        self._skill = {str(players[name].pk): self._random.uniform(0, 0.3) for name in names}

    def add_earlier_season(self, days: Sequence[date]) -> None:
        season = create_season(
            caller=self._caller,
            club=self._club,
            name="Founders' Cup",
            formula="table",
            tie_breaks=["wins"],
        )
        for day in days:
            results = [{"player": player} for player in self._finishing_order()]
            create_event(
                caller=self._caller, club=self._club, season=season, day=day, results=results
            )
        close_season(caller=self._caller, season=season)

    def add_cash_season(self, counted_on: date) -> None:
        """Add a season of the recorded cash games, and of one night that was counted 35 short."""
        season = create_season(
            caller=self._caller, club=self._club, name="Cash Ladder", ranking=NET
        )
        stacks = (1840, 905, 620, 350, 0, 0)
        results = [
            {"player": player, "buy_in": chips(625), "cash_out": chips(stack)}
            for player, stack in zip(self._finishing_order(), stacks, strict=False)
        ]
        create_event(
            caller=self._caller,
            club=self._club,
            kind=EventKind.CASH,
            season=season,
            day=counted_on,
            results=results,
        )
        for night in self._club.nights.all():
            if any(offer.key == self._club.currency for offer in results_on_offer(night)):
                create_event_from_offer(
                    caller=self._caller, night=night, key=self._club.currency, season=season
                )

    def add_current_season(self, days: Sequence[date]) -> Season:
        season = create_season(
            caller=self._caller,
            club=self._club,
            name="Club Championship",
            formula="square_root",
            attendance_points=chips(5),
            knockout_points=chips(2),
            best_of=10,
            min_nights=8,
            qualifiers=6,
            tie_breaks=["wins", "best_finishes", "knockouts"],
        )
        events = [self._play(season, day, is_major=day == days[NIGHTS // 2]) for day in days]
        reason = "The last two out before the break were noted the wrong way round"
        correct_event(caller=self._caller, event=events[-2], reason=reason, swap=(7, 8))
        adjust_points(
            caller=self._caller,
            season=season,
            player=self._finishing_order()[0],
            points=chips(10),
            reason="Hosted the club when the hall was shut",
            day=days[4],
        )
        share_season(caller=self._caller, season=season, shared=True)
        return season

    def _play(self, season: Season, day: date, *, is_major: bool) -> Event:
        event = create_event(
            caller=self._caller,
            club=self._club,
            season=season,
            day=day,
            name="Midseason Major" if is_major else "",
            buy_in=chips(20),
            multiplier=chips(2 if is_major else 1),
        )
        left = self._finishing_order()
        log = [Step(CHECK_IN, list(left))]
        while len(left) > 1:
            loser = left.pop()
            log.append(Step(OUT, [loser], [self._random.choice(left[: len(left) // 2 + 1])]))
        with writing(self._club) as work:
            write_log(work, event, log)
        finish_event(caller=self._caller, event=event)
        return event

    def _finishing_order(self) -> list[str]:
        """Choose who turns up for a night, and return their ids with the winner first."""
        field = len(self._skill) - self._random.randint(0, len(self._skill) // 3)
        present = self._random.sample(list(self._skill), field)
        return sorted(present, key=lambda player: -self._skill[player] - self._random.random())
