"""A night, told in a page or a message. Every viewer gets the same."""

from collections import defaultdict
from datetime import datetime
from itertools import groupby
from typing import Final, NamedTuple
from uuid import UUID

from club.hands.kinds import kind_of
from club.hands.models import Hand, Night
from club.hands.models.hands import load_lineups
from club.hands.search import Scope
from club.leagues.models import Event, Result, Status
from club.stats.recap import highlights
from club.stats.recap.highlights import Knockout, Moment
from club.stats.selectors import summed
from club.stats.selectors.summed import Game, Line, Named
from poker.history.packing import unpack

_MOST_STEPS: Final = 400
_MOST_STACKS: Final = 12


class Stacks(NamedTuple):
    """Each player's stack after each of some hands; None where they were not dealt in."""

    hands: list[tuple[UUID, datetime]]
    players: dict[Named, list[int | None]]


class GameRecap(NamedTuple):
    game: Game
    hands: int
    results: list[Line]
    stacks: Stacks
    biggest_pot: Moment


class Placing(NamedTuple):
    player: Named
    place: int
    net: int


class Recap(NamedTuple):
    night: Night
    events: list[tuple[Event, list[Placing]]]
    """The league's, but for those that only repeat the hands' results."""
    games: list[GameRecap]
    best_hand: Moment | None
    worst_beat: Moment | None
    knockouts: list[Knockout]

    @property
    def hands(self) -> int:
        return sum(game.hands for game in self.games)


def recap_of(night: Night) -> Recap:
    best, worst = highlights.best_and_worst(night)
    return Recap(night, _events(night), _games(night), best, worst, highlights.knockouts(night))


def _events(night: Night) -> list[tuple[Event, list[Placing]]]:
    results = Result.objects.filter(
        event__night=night, event__status=Status.FINISHED, event__from_hands=False
    )
    rows = results.select_related("event", "player__merged_into").order_by(
        "event__created_at", "event", "place", "player__name"
    )
    return [(event, list(map(_placing, own))) for event, own in groupby(rows, lambda r: r.event)]


def _placing(result: Result) -> Placing:
    player = result.player.current
    return Placing(Named(player.pk, player.name), result.place, result.net)


def _games(night: Night) -> list[GameRecap]:
    """The most played first."""
    in_order = highlights.counted_hands(night).order_by("started_at", "pk")
    pots = defaultdict[Game, dict[int, int]](dict)
    for pk, pot, currency, tournament in in_order.values_list(
        "pk", "pot", "currency", "tournament"
    ):
        pots[Game(currency, kind_of(tournament))][pk] = pot
    steps = {game: _spread(list(own)) for game, own in pots.items()}
    biggest = {game: max(own, key=own.__getitem__) for game, own in pots.items()}
    hands = Hand.objects.in_bulk([*biggest.values(), *(pk for own in steps.values() for pk in own)])
    load_lineups(hands.values())
    lines = summed.lines(night.club, Scope(since=night.date, until=night.date))
    recaps = []
    for game, own in pots.items():
        results = [line for line in lines if line.game == game]
        stacks = _stacks([hands[pk] for pk in steps[game]], results)
        biggest_pot = highlights.winners_moment(hands[biggest[game]])
        recaps.append(GameRecap(game, len(own), results, stacks, biggest_pot))
    return sorted(recaps, key=lambda each: -each.hands)


def _spread(ids: list[int]) -> list[int]:
    """Evenly, from the first to the last."""
    if len(ids) <= _MOST_STEPS:
        return ids
    return [ids[at * (len(ids) - 1) // (_MOST_STEPS - 1)] for at in range(_MOST_STEPS)]


def _stacks(hands: list[Hand], results: list[Line]) -> Stacks:
    regulars = sorted(results, key=lambda line: -line.dealt)[:_MOST_STACKS]
    players: dict[Named, list[int | None]] = {
        line.player: [] for line in results if line in regulars
    }
    for hand in hands:
        after = {
            seated.player_id: seat.stack + (seated.net or 0)
            for seat, seated in zip(unpack(hand.log).seats, hand.lineup, strict=True)
        }
        for player, stacks in players.items():
            stacks.append(after.get(player.id))
    return Stacks([(hand.public_id, hand.started_at) for hand in hands], players)
