"""Locks a running event for a write, and replaces its log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from club.common.errors import Conflict, Refused
from club.leagues.models import Event, Status
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.people import people
from club.leagues.services.checks import require_current
from club.leagues.services.results import save_event
from club.leagues.services.unit_of_work import UnitOfWork, writing
from club.leagues.stored import stored_log
from poker.league.scoring import steps
from poker.league.scoring.steps import Step


@contextmanager
def running(
    event: Event, number: int | None, *, starts: bool = True
) -> Iterator[tuple[UnitOfWork, Event]]:
    """Lock the league, and yield a fresh copy of an event that is running and at step `number`.

    A planned event is started, or with `starts` false left as it is.
    The caller's own copy is brought up to date only if the write succeeds.
    """
    with writing(event.club) as work:
        fresh = Event.objects.select_related("club", "night").get(pk=event.pk)
        if fresh.status == Status.CANCELLED:
            raise Conflict("This event is cancelled. Put it back on first.", code="not_running")
        if not fresh.is_open:
            detail = f"This event is {fresh.status}. A manager can correct it."
            raise Conflict(detail, code="not_running")
        require_current(fresh, number)
        if starts and fresh.is_planned:
            fresh.status = Status.RUNNING
            write_log(work, fresh, steps_of(fresh))
        yield work, fresh
        event.refresh_from_db()


def write_log(work: UnitOfWork, event: Event, log: Sequence[Step]) -> None:
    """Replace a running event's log, and save the results that follow from it."""
    if len(log) > steps.MAX_STEPS:
        raise Refused(f"An event has at most {steps.MAX_STEPS:,} steps.", code="too_many_steps")
    game = steps.play(log, cash=event.is_cash, names=names_in(log))
    event.log = stored_log(log)
    save_event(work, event, steps.finishes(game, event.buy_in))


def finish_if_won(work: UnitOfWork, event: Event) -> bool:
    """Finish a running tournament in which one player is left, and say whether it was so."""
    game = steps.play_tournament(steps_of(event))
    if is_won := game.is_won:
        event.status = Status.FINISHED
        save_event(work, event, steps.finishes(game, event.buy_in))
    return is_won


def names_in(log: Sequence[Step]) -> dict[str, str]:
    """Return the name of each player in these steps, for the messages of refusals."""
    who = people(player for step in log for player in (*step.players, *step.by))
    return {pk: person.name for pk, person in who.items()}
