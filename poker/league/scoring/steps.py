"""What a scorekeeper notes during an event, and the results that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from poker.league.scoring.cash import CashGame
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.places import last_place, places_by
from poker.league.scoring.seating import Seated
from poker.league.scoring.tournament import Elimination, Tournament

CHECK_IN: Final = "check_in"
WITHDRAW: Final = "withdraw"
REBUY: Final = "rebuy"
OUT: Final = "out"
ADD_ON: Final = "add_on"
SPLIT: Final = "split"
DRAW: Final = "draw"
MOVE: Final = "move"
SWAP: Final = "swap"
BREAK_TABLE: Final = "break_table"
BUY_IN: Final = "buy_in"
CASH_OUT: Final = "cash_out"
SEATING_STEPS: Final = (DRAW, MOVE, SWAP, BREAK_TABLE)
TOURNAMENT_STEPS: Final = (CHECK_IN, WITHDRAW, REBUY, OUT, ADD_ON, SPLIT, *SEATING_STEPS)
CASH_STEPS: Final = (BUY_IN, CASH_OUT)
MAX_STEPS: Final = 5_000


class Step(NamedTuple):
    """One thing that happened in an event, such as a check-in, an elimination or a buy-in.

    `by`, `stacks` and a split's `amounts` go with `players`, one each. `hand` and `table` say
    where it happened. `seats` are those that anyone took because of it, and `size` is a draw's
    number of seats at a table. Eliminations with one `round` happened in hands that were played
    hand for hand (R39).
    """

    type: str
    players: Sequence[str]
    by: Sequence[str | None] = ()
    stacks: Sequence[int] = ()
    amount: int = 0
    hand: str | None = None
    table: str | None = None
    amounts: Sequence[int] = ()
    seats: Sequence[Seated] = ()
    size: int = 0
    round: int = 0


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
    elif step.type == DRAW:
        game.draw(step.size, step.seats)
    else:
        _take_in_tournament(game, step)
        game.seating.seat(step.seats)


def _take_in_tournament(game: Tournament, step: Step) -> None:
    each = {CHECK_IN: game.enter, WITHDRAW: game.withdraw, REBUY: game.rebuy, ADD_ON: game.add_on}
    if step.type == OUT:
        if len(step.stacks) > len(step.players):
            raise LeagueError("stack_missing", "Give one stack for each player.", field="stacks")
        outs = zip_longest(step.players, step.by, step.stacks)
        losers = [Elimination(player, by, stack, step.hand) for player, by, stack in outs]
        game.eliminate(losers, step.round)
    elif step.type == SPLIT:
        game.agree_split(step.players, step.amounts)
    elif step.type in each:
        for player in step.players:
            each[step.type](player)


def play(
    steps: Iterable[Step], *, cash: bool, names: Mapping[str, str] | None = None
) -> Tournament | CashGame:
    """Return the tournament or cash game that these steps lead to."""
    if not cash:
        return play_tournament(steps, names)
    game = CashGame(names)
    for step in steps:
        take(game, step)
    return game


def play_tournament(steps: Iterable[Step], names: Mapping[str, str] | None = None) -> Tournament:
    """Return the tournament that these steps lead to."""
    game = Tournament(names)
    for step in steps:
        take(game, step)
    return game


def possible(steps: Iterable[Step]) -> list[Step]:
    """Drop the steps and seats that cannot follow, as after an earlier hand was corrected."""
    game, kept = Tournament(), []
    for step in steps:
        for part in _parts(game, step):
            try:
                take(game, part._replace(seats=()))
            except LeagueError:
                continue
            kept.append(part._replace(seats=_take_possible_seats(game, part.seats)))
    return kept


def _parts(game: Tournament, step: Step) -> list[Step]:
    """Divide a step so that one player's part can fail alone."""
    if step.type == OUT:
        return [among_those_in(game, step)]
    if step.type in (SPLIT, *SEATING_STEPS):
        return [step]
    # Entrants take their own seats. Others move only once the last player has left.
    return [
        step._replace(
            players=[player],
            seats=[
                seated
                for seated in step.seats
                if seated.player == player
                or (seated.player not in step.players and player == step.players[-1])
            ],
        )
        for player in step.players
    ]


def _take_possible_seats(game: Tournament, seats: Sequence[Seated]) -> Sequence[Seated]:
    """Seat those of the players who are in, unless one of their seats is taken."""
    seats = [seated for seated in seats if game.is_in(seated.player)]
    try:
        game.seating.seat(seats)
    except LeagueError:
        return ()
    return seats or ()


def among_those_in(game: Tournament, step: Step) -> Step:
    """Return an elimination without the players, out or knocking out, who are not in."""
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
