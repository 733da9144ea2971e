"""What a scorekeeper notes during an event, and the results that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from poker.league.scoring.cash import CashGame
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.places import last_place, places_by
from poker.league.scoring.tournament import Elimination, Tournament

CHECK_IN: Final = "check_in"
WITHDRAW: Final = "withdraw"
REBUY: Final = "rebuy"
OUT: Final = "out"
BUY_IN: Final = "buy_in"
CASH_OUT: Final = "cash_out"
TOURNAMENT_STEPS: Final = (CHECK_IN, WITHDRAW, REBUY, OUT)
CASH_STEPS: Final = (BUY_IN, CASH_OUT)
MAX_STEPS: Final = 5_000


class Step(NamedTuple):
    """One thing that happened in an event, such as a check-in, an elimination or a buy-in.

    `by` and `stacks` go with `players`, one each. `hand` and `table` say where it happened.
    """

    type: str
    players: Sequence[str]
    by: Sequence[str | None] = ()
    stacks: Sequence[int] = ()
    amount: int = 0
    hand: str | None = None
    table: str | None = None


class Placing(NamedTuple):
    """One player's line in an event's results."""

    player: str
    place: int = 0
    knockouts: int = 0
    entries: int = 1
    rebuys: int = 0
    buy_in: int = 0
    net: int = 0
    big_blinds: int = 0


def take(game: Tournament | CashGame, step: Step) -> None:
    """Apply one step to a game, or raise LeagueError."""
    allowed = CASH_STEPS if isinstance(game, CashGame) else TOURNAMENT_STEPS
    if step.type not in allowed:
        message = f"This kind of event takes only {', '.join(allowed)}."
        raise LeagueError("wrong_step", message, field="type")
    if isinstance(game, CashGame):
        for player in step.players:
            (game.buy_in if step.type == BUY_IN else game.cash_out)(player, step.amount)
    elif step.type == OUT:
        if len(step.stacks) > len(step.players):
            raise LeagueError("stack_missing", "Give one stack for each player.", field="stacks")
        outs = zip_longest(step.players, step.by, step.stacks)
        game.eliminate([Elimination(player, by, stack, step.hand) for player, by, stack in outs])
    else:
        act = {CHECK_IN: game.enter, WITHDRAW: game.withdraw, REBUY: game.rebuy}[step.type]
        for player in step.players:
            act(player)


def play(
    steps: Iterable[Step], *, cash: bool, names: Mapping[str, str] | None = None
) -> Tournament | CashGame:
    """Return the tournament or cash game that these steps lead to."""
    game = CashGame(names) if cash else Tournament(names)
    for step in steps:
        take(game, step)
    return game


def possible(steps: Iterable[Step]) -> list[Step]:
    """Drop the tournament steps that cannot follow, as after an earlier hand was corrected."""
    game, kept = Tournament(), []
    for step in steps:
        for part in [_among_those_in(game, step)] if step.type == OUT else _one_by_one(step):
            try:
                take(game, part)
            except LeagueError:
                continue
            kept.append(part)
    return kept


def _one_by_one(step: Step) -> list[Step]:
    return [step._replace(players=[player]) for player in step.players]


def _among_those_in(game: Tournament, step: Step) -> Step:
    listed = zip_longest(step.players, step.by, step.stacks)
    outs = [(player, by, stack) for player, by, stack in listed if game.is_in(player)]
    return step._replace(
        players=[player for player, _, _ in outs],
        by=[by if by and game.is_in(by) else None for _, by, _ in outs],
        stacks=[stack for _, _, stack in outs if stack is not None],
    )


def finishes(game: Tournament | CashGame, buy_in: int = 0) -> list[Placing]:
    """Return the results as they stand. `buy_in` is a tournament's."""
    if isinstance(game, CashGame):
        return by_net(
            Placing(player, buy_in=bought, net=game.cashed(player) - bought)
            for player, bought in game.bought.items()
        )
    knockouts = game.knockouts()
    return [
        Placing(
            player,
            place,
            knockouts=knockouts[player],
            entries=game.entries[player],
            rebuys=game.rebuys[player],
            buy_in=buy_in,
        )
        for player, place in game.places().items()
    ]


def by_net(unplaced: Iterable[Placing]) -> list[Placing]:
    """Give a cash game's players places by their nets, so that it can count for points."""
    listed = list(unplaced)
    places = places_by({at: finish.net for at, finish in enumerate(listed)})
    return [finish._replace(place=places[at]) for at, finish in enumerate(listed)]


def completed(listed: Sequence[Placing], played: Sequence[Placing]) -> list[Placing]:
    """Add to a finishing order those whom it leaves out, as they stood among themselves."""
    named = {finish.player for finish in listed}
    rest = [finish for finish in played if finish.player not in named]
    places = places_by({finish.player: -finish.place for finish in rest})
    below = last_place(finish.place for finish in listed)
    return [*listed, *(finish._replace(place=below + places[finish.player]) for finish in rest)]


def swapped(listed: Sequence[Placing], first: int, second: int) -> list[Placing]:
    """Return the same results with the holders of two places exchanged."""
    for place in (first, second):
        if sum(finish.place == place for finish in listed) != 1:
            message = f"Place {place} is not held by exactly one player, so it cannot be swapped."
            raise LeagueError("cannot_swap", message, field="swap")
    other = {first: second, second: first}
    return [finish._replace(place=other.get(finish.place, finish.place)) for finish in listed]
