"""Keeps events and standings in step with tables, hands and merges. Nothing here stops play."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from uuid import UUID

from club.common.errors import Problem
from club.hands.models import Hand, Night
from club.leagues.models import Event, Kind, Result, Status
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.seasons import likely_season
from club.leagues.services.events import follow_hands, give_free_name, write_log
from club.leagues.services.players import as_stored
from club.leagues.services.unit_of_work import Book, writing
from club.members.models import Club, Player
from club.prepared import Prepared
from club.tables.models import Table
from club.tables.signals import Elimination
from poker.league.scoring import steps
from poker.league.scoring.steps import Step

logger = logging.getLogger(__name__)

# Asked as each cash hand is settled.
_any_following = Prepared(
    lambda club_id: Event.objects.filter(
        club=club_id, from_hands=True, season__closed_at=None
    ).values_list("pk")[:1]
)


@contextmanager
def _following(club: Club) -> Iterator[Book]:
    try:
        with writing(club) as book:
            yield book
    except Problem as problem:
        logger.warning("The league of %s was left as it was: %s", club.slug, problem.detail)


def note_table(*, table: Table, night: Night) -> None:
    """Check in those who sat down before their table was attached to the night."""
    with _following(night.club) as book:
        if event := _tournament_of(table, night):
            write_log(book, event, _with_everyone_in(event, table))


def note_seat(*, table: Table, night: Night, player_id: UUID, step: str) -> None:
    """Sitting down at a tournament table checks a player in, or re-enters one who is out."""
    with _following(night.club) as book:
        if event := _tournament_of(table, night):
            log = _with_everyone_in(event, table, but=player_id if step == steps.CHECK_IN else None)
            new = Step(step, _stored([player_id], log), table=str(table.pk))
            write_log(book, event, steps.possible([*log, new]))


def note_eliminations(
    *, table: Table, night: Night, hand: Hand, eliminations: Sequence[Elimination]
) -> None:
    """They replace whatever this hand was said to have done before."""
    hand_id = str(hand.public_id)
    if not eliminations and not any(step.hand == hand_id for step in _all_steps(night)):
        return
    with _following(night.club) as book:
        if event := _tournament_of(table, night):
            log = _with_everyone_in(event, table)
            new = Step(
                steps.OUT,
                players=_stored([out.player_id for out in eliminations], log),
                by=[next(iter(_stored(out.by, log)), None) for out in eliminations],
                stacks=[out.stack for out in eliminations],
                hand=hand_id,
                table=str(table.pk),
            )
            at = next((at for at, step in enumerate(log) if step.hand == hand_id), len(log))
            write_log(book, event, steps.possible([*log[:at], new, *log[at + 1 :]]))


def _all_steps(night: Night) -> Iterator[Step]:
    return (step for event in night.events.all() for step in steps_of(event))


def _tournament_of(table: Table, night: Night) -> Event | None:
    """The one that this table has played in; else the night's running one; else a new one."""
    events = list(night.events.filter(kind=Kind.TOURNAMENT).order_by("created_at"))
    for event in events:
        if any(step.table == str(table.pk) for step in steps_of(event)):
            return event if event.is_running else None
    if running := [event for event in events if event.is_running]:
        seated = Result.objects.filter(event__in=running, player__in=_ever_seated(table))
        with_them = set(seated.values_list("event", flat=True))
        return next((event for event in running if event.pk in with_them), running[-1])
    club = night.club
    season = likely_season(club, night.date, cash=False)
    event = Event(club=club, night=night, season=season, kind=Kind.TOURNAMENT)
    event.currency = club.currency
    give_free_name(event)
    return event


def _ever_seated(table: Table) -> list[UUID]:
    return list(table.sittings.values_list("player", flat=True))


def _with_everyone_in(event: Event, table: Table, but: UUID | None = None) -> list[Step]:
    """A table may be attached after its players have sat down."""
    log = steps_of(event)
    known = {player for step in log for player in step.players}
    seated = _stored([player for player in _ever_seated(table) if player != but], log)
    missing = [player for player in dict.fromkeys(seated) if player not in known]
    return [*log, Step(steps.CHECK_IN, missing, table=str(table.pk))] if missing else log


def _stored(ids: Sequence[UUID], log: Sequence[Step]) -> list[str]:
    players = Player.objects.in_bulk(ids)
    return as_stored([players[pk] for pk in ids], (p for step in log for p in step.players))


def follow_nights(*, club_id: UUID, dates: Iterable[date]) -> None:
    """Cash games that were derived from these nights' hands follow them."""
    if not _any_following(club_id):
        return
    derived = Event.objects.filter(
        club=club_id,
        night__date__in=set(dates),
        from_hands=True,
        status=Status.FINISHED,
        season__closed_at=None,
    )
    for event in derived.select_related("club"):
        with _following(event.club) as book:
            event.refresh_from_db()
            if event.from_hands:
                follow_hands(book, event)


def refresh_league(*, club: Club) -> None:
    """Derive all that is derived again. Closed seasons stay as they are."""
    dates = club.events.filter(from_hands=True).values_list("night__date", flat=True)
    follow_nights(club_id=club.pk, dates=dates)
    for season_id in club.seasons.open().values_list("pk", flat=True):
        with _following(club) as book:
            book.open(season_id)
