"""Sets a tournament's structure, table size and prizes, before it or while it runs."""

from dataclasses import replace
from typing import Any, Final

from club.common.caller import Caller
from club.common.errors import Conflict
from club.leagues import access
from club.leagues.models import Event, EventTable
from club.leagues.models.events import USUAL_SEATS
from club.leagues.selectors.clock import is_clock_stopped, marks_of, now_in_milliseconds
from club.leagues.selectors.events import steps_of
from club.leagues.services.checks import require_tournament
from club.leagues.services.running import running, write_log
from club.leagues.stored import (
    read_prize_rules,
    read_structure,
    stored_prize_rules,
    stored_structure,
)
from club.tables.services.play import refused
from poker.engine.refusals import Refusal
from poker.engine.rules import Rules
from poker.engine.variants import VARIANTS
from poker.league.scoring.steps import play_tournament
from poker.league.scoring.tournament import POOL_IS_SPLIT, Tournament
from poker.league.tournament.clock import after_edit
from poker.league.tournament.presets import playable
from poker.league.tournament.prizes import check_prize_rules
from poker.league.tournament.stacks import chips_bought
from poker.league.tournament.structure import Structure, check_structure
from poker.table.opening import check_seats

TABLE_SETTINGS: Final = ("action_clock", "time_bank", "deal_delay")
"""What a dealt tournament passes on to its tables."""
PLAIN_SETTINGS: Final = ("variant", "betting", "seats_per_table", *TABLE_SETTINGS)
"""The parts of a set-up that are columns of the event."""


def change_setup(*, caller: Caller, event: Event, number: int | None = None, **setup: Any) -> None:
    """Change the parts of a tournament's set-up that are given, as for `apply_setup`."""
    access.require_scorekeeper(caller, event.club)
    with running(event, number, starts=False) as (work, event):
        apply_setup(event, setup)
        write_log(work, event, steps_of(event))


def apply_setup(event: Event, setup: dict[str, Any]) -> None:
    """Check a set-up and give it to an event, without saving it.

    It may hold `buy_in`, `prizes`, any of PLAIN_SETTINGS and any field of a `Structure`.
    """
    require_tournament(event)
    game, paid_for = play_tournament(steps_of(event)), _what_the_pool_depends_on(event)
    changes = dict(setup)
    event.buy_in = changes.pop("buy_in", event.buy_in)
    _check_game_stays(event, changes)
    was_full = event.seats_per_table == VARIANTS[event.variant].most_seats()
    for field in PLAIN_SETTINGS:
        setattr(event, field, changes.pop(field, getattr(event, field)))
    if "seats_per_table" not in setup and not game.seating.is_drawn:
        wanted = USUAL_SEATS if was_full else event.seats_per_table
        event.seats_per_table = min(wanted, VARIANTS[event.variant].most_seats())
    check_table_size(event)
    if rules := changes.pop("prizes", read_prize_rules(event.prizes)):
        check_prize_rules(rules, event.buy_in)
    event.prizes = stored_prize_rules(rules)
    before = structure_to_change(event)
    if event.is_dealt:
        _set_structure(event, playable(replace(before, **changes)))
    elif changes:
        _set_structure(event, replace(before, **changes))
    if (
        event.is_dealt
        and game.seating.is_drawn
        and _chips_given(game, before) != _chips_given(game, read_structure(event.structure))
    ):
        raise Conflict(
            "The chips have been dealt, so the stacks stay as they are.",
            code="in_use",
            field="stack",
        )
    if game.add_ons and read_structure(event.structure).add_on is None:
        raise Conflict("Players have taken the add-on, so it stays.", code="in_use", field="add_on")
    if game.split and paid_for != _what_the_pool_depends_on(event):
        raise Conflict(POOL_IS_SPLIT, code="split_agreed")


def copy_setup(event: Event, source: Event) -> None:
    """Give a new tournament another's structure, table size and prize rules, without saving it."""
    require_tournament(event)
    event.structure, event.prizes = source.structure, source.prizes
    for field in PLAIN_SETTINGS:
        setattr(event, field, getattr(source, field))


def check_table_size(event: Event) -> None:
    """Refuse more seats at a table than the deck serves."""
    rules = Rules(small_blind=0, big_blind=0, variant=VARIANTS[event.variant])
    try:
        check_seats(rules, event.seats_per_table)
    except Refusal as refusal:
        raise refused(refusal, field="seats_per_table") from None


def _check_game_stays(event: Event, changes: dict[str, Any]) -> None:
    for field in ("variant", "betting"):
        is_changed = changes.get(field, getattr(event, field)) != getattr(event, field)
        if is_changed and EventTable.objects.filter(event=event.pk, number__isnull=False).exists():
            detail = f"The tournament has opened its tables, so its {field} stays."
            raise Conflict(detail, code="in_use", field=field)


def structure_to_change(event: Event) -> Structure:
    """Return an event's structure. A live one that has none yet starts with the club's chips."""
    if event.structure:
        return read_structure(event.structure)
    if event.is_dealt:
        return Structure()
    return Structure(chips=sorted(set(event.club.chip_values.values())))


def _set_structure(event: Event, structure: Structure) -> None:
    check_structure(structure)
    before, after = read_structure(event.structure).levels, structure.levels
    if not after and not is_clock_stopped(event):
        detail = "The clock has been started, so the tournament keeps at least one level."
        raise Conflict(detail, code="in_use", field="levels")
    if not after:
        event.clock = []
    elif event.clock and list(before) != list(after):
        mark = after_edit(before, after, marks_of(event), now_in_milliseconds())
        event.clock = [*event.clock, mark._asdict()]
    event.structure = stored_structure(structure)


def _chips_given(game: Tournament, structure: Structure) -> dict[str, int]:
    return chips_bought(game, structure, {})


def _what_the_pool_depends_on(event: Event) -> tuple[object, ...]:
    structure = read_structure(event.structure)
    prices = structure.rebuy_for(event.buy_in).price, structure.add_on and structure.add_on.price
    return event.buy_in, event.prizes, *prices
