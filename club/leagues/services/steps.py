"""Notes what happens in a running event, step by step, and takes steps back."""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Final

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.leagues import access
from club.leagues.models import Event, Status
from club.leagues.selectors.clock import clock_of, is_clock_stopped
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.selectors.prizes import pool_of
from club.leagues.selectors.tables import directed_tables, entrants_of
from club.leagues.services.checks import require_live
from club.leagues.services.players import player_ids
from club.leagues.services.running import names_in, running, write_log
from club.leagues.stored import read_prize_rules, read_structure
from club.members.models import Member
from club.tables.models import Entrant
from poker.league.scoring import steps
from poker.league.scoring.cash import count_chips
from poker.league.scoring.steps import Step
from poker.league.scoring.tournament import Tournament
from poker.league.tournament import directing
from poker.league.tournament.prizes import check_split

LOT: Final = SystemRandom()
"""It decides every draw of seats."""


def add_step(
    *,
    caller: Caller,
    event: Event,
    type: str,
    players: Sequence[str],
    by: str | None = None,
    by_each: Sequence[str | None] = (),
    stacks: Sequence[int] = (),
    amount: int | None = None,
    amounts: Sequence[int] = (),
    chips: Mapping[str, int] | None = None,
    overrule: bool = False,
    keep_tables: bool = False,
    number: int | None = None,
) -> None:
    """Add a step, such as a check-in or an elimination, to a running event's log.

    `by` knocked all the players out, or `by_each` says who did for each. `overrule` lets players
    in although the structure forbids it, and `keep_tables` breaks no table. `number`, if given,
    must be the event's `next_number`, so that a stale page decides nothing.
    """
    member = access.require_scorekeeper(caller, event.club)
    if by_each and (by or len(by_each) != len(players)):
        raise Invalid("Give `by`, or else one `by_each` for each player.", field="by_each")
    knockers = ([by] * len(players) if by else by_each) if type == steps.OUT else ()
    with running(event, number) as (work, event):
        log = steps_of(event)
        named = [*players, *filter(None, knockers)]
        found = ids_in(event, log, named, create=type in (steps.CHECK_IN, steps.BUY_IN))
        ids = dict(zip(named, found, strict=True))
        step = Step(type, found[: len(players)])
        if type == steps.OUT:
            step = step._replace(
                by=[ids[each] if each else None for each in knockers], stacks=stacks
            )
        elif type == steps.SPLIT:
            step = step._replace(amounts=amounts)
        if not event.is_cash:
            step = allowed_with_seats(event, log, step, overrule=overrule, keep_tables=keep_tables)
        elif type in steps.CASH_STEPS:
            step = step._replace(amount=_amount(event, type, amount, chips))
        write_log(work, event, [*log, step])
        if event.is_dealt and type == steps.CHECK_IN:
            add_entrants(event, step.players, host=member)


def allowed_with_seats(
    event: Event, log: Sequence[Step], step: Step, *, overrule: bool, keep_tables: bool = False
) -> Step:
    """Return a tournament's next step with the seats that follow from it, or refuse it."""
    game = steps.play_tournament(log, names_in([*log, step]))
    if step.type == steps.OUT or (step.type == steps.WITHDRAW and game.seating.is_drawn):
        require_live(event)
    if event.is_dealt and game.is_won:
        raise Conflict("This tournament has been won.", code="tournament_over")
    _check_allowed(event, game, step, overrule=overrule)
    return directing.take_with_seats(game, step, LOT, keep_tables=keep_tables)


def add_entrants(event: Event, players: Sequence[str], *, host: Member) -> None:
    """Give each player of a dealt event an entrant without a token, unless they have one."""
    known = entrants_of(event)
    Entrant.objects.bulk_create(
        Entrant(event_id=event.pk, player_id=player, host=host)
        for player in players
        if player not in known
    )


def undo_step(*, caller: Caller, event: Event, number: int | None = None) -> None:
    """Take back a running event's last step, with its moves. `number` is as for `add_step`.

    An event that was planned is planned again once all its steps are taken back.
    """
    access.require_scorekeeper(caller, event.club)
    with running(event, number) as (work, event):
        if not event.log:
            raise Conflict("There is nothing to undo.", code="nothing_to_undo")
        *log, last = steps_of(event)
        if any(step.type == steps.DRAW for step in (*log, last)):
            require_live(event)
        directed = {str(link.table_id) for link in directed_tables(event.pk).values()}
        if last.players and last.table in directed:
            detail = "That came from a recorded hand. Undo or correct the hand at its table."
            raise Conflict(detail, code="from_a_hand")
        if not log and event.starts_at and is_clock_stopped(event):
            event.status = Status.PLANNED
        write_log(work, event, log)


def ids_in(
    event: Event, log: Sequence[Step], named: Sequence[str], *, create: bool = False
) -> list[str]:
    """Return the id under which each named player is, or will be, in an event's log."""
    stored = (player for step in log for player in step.players)
    return player_ids(club=event.club, named=named, field="players", create=create, stored=stored)


def _check_allowed(event: Event, game: Tournament, step: Step, *, overrule: bool) -> None:
    clock = clock_of(event)
    level = clock.reading.level if clock else 1
    directing.check_allowed(game, step, read_structure(event.structure), level, overrule=overrule)
    if step.type == steps.SPLIT:
        rules = read_prize_rules(event.prizes)
        if rules is None:
            raise Refused("This tournament has no prizes to split.", code="no_prizes", field="type")
        check_split(pool_of(event, rules, game, placings_of(event)), game, step.amounts)


def _amount(event: Event, type: str, amount: int | None, chips: Mapping[str, int] | None) -> int:
    """Return a cash step's amount: as typed, as counted in chips, or else the usual buy-in."""
    if amount is not None and chips:
        raise Invalid("Give an amount or a count of chips, not both.", field="amount")
    if chips:
        return count_chips(chips, event.club.chip_values)
    if amount is not None:
        return amount
    if type == steps.BUY_IN and event.buy_in:
        return event.buy_in
    raise Invalid("Give an amount, or a count of chips.", field="amount")
