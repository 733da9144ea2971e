"""Gathers a night's recap, for a page or a message. Every viewer gets the same."""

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
from club.stats.recap.highlights import NotableHand, RecapKnockout
from club.stats.selectors import summed
from club.stats.selectors.summed import GameType, NamedPlayer, StatLine
from poker.history.packing import unpack
from poker.stats.sums import Sums

_MOST_STEPS: Final = 400
_MOST_STACKS: Final = 12


class Stacks(NamedTuple):
    """Each player's stack after each of some hands; None where they were not dealt in."""

    hands: list[tuple[UUID, datetime]]
    players: dict[NamedPlayer, list[int | None]]

    @property
    def hand_ids(self) -> list[UUID]:
        return [hand_id for hand_id, _ in self.hands]


class PlayerResult(NamedTuple):
    player: NamedPlayer
    sums: Sums
    stacks: list[int | None] | None
    """None for all but those who played most."""


class GameRecap(NamedTuple):
    game: GameType
    hands: int
    results: list[PlayerResult]
    stacks: Stacks
    biggest_pot: NotableHand


class RecapPlacing(NamedTuple):
    player: NamedPlayer
    place: int
    net: int | None
    """None unless the event is a cash game."""


class EventRecap(NamedTuple):
    event: Event
    placings: list[RecapPlacing]


class Recap(NamedTuple):
    night: Night
    events: list[EventRecap]
    """The league's, but for those that only repeat the hands' results."""
    games: list[GameRecap]
    best_hands: list[NotableHand]
    """One for each variant in which a hand was shown, Hold'em first."""
    worst_beat: NotableHand | None
    knockouts: list[RecapKnockout]

    @property
    def best_hand(self) -> NotableHand | None:
        return next(iter(self.best_hands), None)

    @property
    def hands(self) -> int:
        return sum(game.hands for game in self.games)


def recap_of(night: Night) -> Recap:
    best, worst = highlights.best_and_worst(night)
    return Recap(night, _events(night), _games(night), best, worst, highlights.knockouts(night))


def _events(night: Night) -> list[EventRecap]:
    results = Result.objects.filter(
        event__night=night, event__status=Status.FINISHED, event__from_hands=False
    )
    rows = results.select_related("event", "player__merged_into").order_by(
        "event__created_at", "event", "place", "player__name"
    )
    return [
        EventRecap(event, list(map(_placing, own)))
        for event, own in groupby(rows, lambda r: r.event)
    ]


def _placing(result: Result) -> RecapPlacing:
    player = result.player.current
    return RecapPlacing(
        NamedPlayer(player.pk, player.name),
        result.place,
        result.net if result.event.is_cash else None,
    )


def _games(night: Night) -> list[GameRecap]:
    """Return a recap of each game of the night, the most played first."""
    in_order = highlights.counted_hands(night).order_by("started_at", "pk")
    pots = defaultdict[GameType, dict[int, int]](dict)
    for pk, pot, currency, tournament in in_order.values_list(
        "pk", "pot", "currency", "tournament"
    ):
        pots[GameType(currency, kind_of(tournament))][pk] = pot
    steps = {game: _spread(list(own)) for game, own in pots.items()}
    biggest = {game: max(own, key=own.__getitem__) for game, own in pots.items()}
    hands = Hand.objects.in_bulk([*biggest.values(), *(pk for own in steps.values() for pk in own)])
    load_lineups(hands.values())
    lines = summed.lines(night.club, Scope(since=night.date, until=night.date))
    recaps = []
    for game, own in pots.items():
        own_lines = [line for line in lines if line.game == game]
        stacks = _stacks([hands[pk] for pk in steps[game]], own_lines)
        results = [
            PlayerResult(line.player, line.sums, stacks.players.get(line.player))
            for line in own_lines
        ]
        biggest_pot = highlights.winners_hand(hands[biggest[game]])
        recaps.append(GameRecap(game, len(own), results, stacks, biggest_pot))
    return sorted(recaps, key=lambda each: -each.hands)


def _spread(ids: list[int]) -> list[int]:
    """Pick a limited number of the ids, evenly spaced from the first to the last."""
    if len(ids) <= _MOST_STEPS:
        return ids
    return [ids[at * (len(ids) - 1) // (_MOST_STEPS - 1)] for at in range(_MOST_STEPS)]


def _stacks(hands: list[Hand], results: list[StatLine]) -> Stacks:
    regulars = sorted(results, key=lambda line: -line.dealt)[:_MOST_STACKS]
    players: dict[NamedPlayer, list[int | None]] = {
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
