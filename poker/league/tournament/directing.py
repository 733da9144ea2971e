"""Turns what a director asks for into a step of the log, with the seats that follow from it.

A step carries its own moves, so that replaying a log draws nothing and Undo takes both back.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

from poker.league.scoring import steps
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.seating import Seated
from poker.league.scoring.steps import Step
from poker.league.scoring.tournament import Tournament
from poker.league.tournament import draw
from poker.league.tournament.structure import Structure, round_number

CAN_BE_OVERRULED: Final = ("entries_closed", "limit_reached")
"""The codes of the refusals that a director may overrule."""


def check_allowed(
    game: Tournament, step: Step, structure: Structure, level: int, *, overrule: bool = False
) -> None:
    """Raise LeagueError if a new step cannot have happened, or the structure forbids it by now.

    The director may `overrule` the structure's times and limits.
    """
    if step.type == steps.OUT:
        _check_knockers(game, step)
    if step.type == steps.ADD_ON:
        if structure.add_on is None:
            raise LeagueError("no_add_on", "This tournament has no add-on.", field="type")
        if not (overrule or structure.takes_add_ons(level)):
            raise LeagueError("entries_closed", "The time for add-ons is over.", field="type")
    if overrule or step.type not in (steps.CHECK_IN, steps.REBUY):
        return
    if not structure.takes_entries(level):
        last = round_number(structure.levels, structure.entries_close_after or 0)
        message = f"Entries and rebuys closed after level {last}."
        raise LeagueError("entries_closed", message, field="type")
    for player in step.players:
        if step.type == steps.REBUY:
            _check_limit(game.rebuys[player] + 1, structure.max_rebuys, "rebuy", "rebuys")
        elif not game.is_in(player):
            _check_limit(game.entries[player], structure.max_re_entries, "re-entry", "re-entries")


def take_with_seats(
    game: Tournament, step: Step, random: Random, *, keep_tables: bool = False
) -> Step:
    """Apply an entry, a rebuy or an exit, and return it with the seats that it changes.

    Entrants draw a seat (R36), and a table breaks once the rest have room (R37), unless
    `keep_tables`.
    """
    steps.take(game, step)
    seating, moves = game.seating, []
    if not seating.is_drawn:
        return step
    if step.type == steps.REBUY:
        for player in step.players:
            if player not in seating.seats and (old := draw.seat_to_return_to(seating, player)):
                seating.seat([old])
                moves.append(old)
    if standing := [player for player in game.remaining if player not in seating.seats]:
        moves += draw.seat_entrants(seating, standing, random)
    elif step.type in (steps.OUT, steps.WITHDRAW) and not keep_tables:
        moves += draw.break_spare_tables(seating, random)
    seating.seat(moves)
    return step._replace(seats=moves)


def would_break_a_table(game: Tournament, leaving: int) -> bool:
    """Say whether a table breaks by itself when this many more players go out (R37)."""
    seating = game.seating
    needed = seating.is_drawn and seating.tables_needed(len(seating.seats) - leaving)
    return seating.is_drawn and 0 < needed < len(seating.counts())


def with_eliminations(log: Sequence[Step], out: Step, random: Random) -> list[Step]:
    """Return a log with one recorded hand's eliminations, in place of any that it had before."""
    at = next((at for at, step in enumerate(log) if step.hand == out.hand), len(log))
    if at < len(log) - 1:
        is_same = set(log[at].players) == set(out.players)
        out = out._replace(seats=log[at].seats if is_same else ())
        return with_everyone_seated(steps.possible([*log[:at], out, *log[at + 1 :]]), random)
    if at < len(log) and set(log[at].players) == set(out.players):
        return [*log[:at], out._replace(seats=log[at].seats)]
    game = steps.play_tournament(log[:at])
    out = steps.among_those_in(game, out)
    if not 0 < len(out.players) < len(game.remaining):
        return list(log[:at])
    return [*log[:at], take_with_seats(game, out, random)]


def with_everyone_seated(log: Sequence[Step], random: Random) -> list[Step]:
    """Return a log after which nobody who is in lacks a seat, if seats have been drawn."""
    game = steps.play_tournament(log)
    standing = [player for player in game.remaining if player not in game.seating.seats]
    if not (standing and game.seating.is_drawn):
        return list(log)
    seats = draw.seat_entrants(game.seating, standing, random)
    return [*log, *(Step(steps.MOVE, [seated.player], seats=[seated]) for seated in seats)]


def draw_step(game: Tournament, size: int, random: Random) -> Step:
    """Return the step that draws seats for everyone who is in, at tables of this size."""
    if len(game.remaining) < 2:
        message = "Check in two players or more before drawing seats."
        raise LeagueError("too_few_players", message)
    return Step(steps.DRAW, [], seats=draw.draw_seats(game.remaining, size, random), size=size)


def move_step(
    game: Tournament, players: Sequence[str], table: int, seat: int | None, random: Random
) -> Step:
    """Return the step that moves one player to a table, and to a seat if one is named."""
    (now,) = _seats_of(game, players, 1, "A move takes one player.")
    return Step(
        steps.MOVE, players, seats=[draw.move_to(game.seating, now.player, table, seat, random)]
    )


def swap_step(game: Tournament, players: Sequence[str]) -> Step:
    """Return the step in which two players take each other's seats."""
    one, other = _seats_of(game, players, 2, "A swap takes two players.")
    seats = [other._replace(player=one.player), one._replace(player=other.player)]
    return Step(steps.SWAP, players, seats=seats)


def break_step(game: Tournament, table: int, random: Random) -> Step:
    """Return the step that breaks the table of the director's choice."""
    _require_draw(game)
    return Step(steps.BREAK_TABLE, [], seats=draw.break_table(game.seating, table, random))


def _seats_of(game: Tournament, players: Sequence[str], count: int, rule: str) -> list[Seated]:
    _require_draw(game)
    if not len(players) == len(set(players)) == count:
        raise LeagueError("wrong_count", rule, field="players")
    for player in players:
        game.require_in(player)
        if player not in game.seating.seats:
            raise game.refusal("not_seated", player, "has no seat")
    return [game.seating.seats[player] for player in players]


def _require_draw(game: Tournament) -> None:
    if not game.seating.is_drawn:
        raise LeagueError("not_drawn", "The seats have not been drawn.", field="type")


def _check_knockers(game: Tournament, step: Step) -> None:
    """Refuse a knockout by someone who went out in that hand with no larger a stack."""
    stacks = dict.fromkeys(step.players, 0) | dict(zip(step.players, step.stacks, strict=False))
    for player, by in zip(step.players, step.by, strict=False):
        if by and by != player and by in stacks and stacks[by] <= stacks[player]:
            fault = "went out in this hand, so needs the larger stack to have knocked anyone out"
            raise game.refusal("impossible_knockout", by, fault)


def _check_limit(wanted: int, most: int | None, one: str, several: str) -> None:
    if most is not None and wanted > most:
        allowed = f"{most} {one if most == 1 else several} each" if most else f"no {several}"
        raise LeagueError("limit_reached", f"This tournament allows {allowed}.", field="players")
