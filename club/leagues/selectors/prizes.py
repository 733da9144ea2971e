"""Reads a tournament's prize pool, and what each player has won from it."""

from typing import NamedTuple

from club.common.text import alphabetical
from club.leagues.models import Event, Status
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.selectors.people import Labels, Person, people
from club.leagues.stored import read_prize_rules, read_structure
from poker.league.scoring.steps import Placing, finishes, play_tournament
from poker.league.scoring.tournament import Tournament
from poker.league.tournament import prizes
from poker.league.tournament.prizes import PrizePool, PrizeRules


class Winnings(NamedTuple):
    """What one player has won. `place` is None while they are still in."""

    person: Person
    place: int | None
    prize: int
    bounties: int


class Prizes(NamedTuple):
    """A tournament's pool, and those who have won something from it so far, best first."""

    rules: PrizeRules
    pool: PrizePool
    is_split: bool
    winnings: list[Winnings]
    left_to_split: int


def prizes_of(event: Event, labels: Labels | None = None) -> Prizes | None:
    """Return an event's prizes, or None if it has none."""
    rules = read_prize_rules(event.prizes)
    if rules is None:
        return None
    game, placings = play_tournament(steps_of(event)), placings_of(event)
    pool = pool_of(event, rules, game, placings)
    is_over = event.status == Status.FINISHED
    paid = (prizes.payouts if is_over else prizes.won_so_far)(rules, pool, placings, game)
    who = people(paid, labels)
    winnings = [
        Winnings(who[player], place if is_over or not game.is_in(player) else None, *paid[player])
        for player, place, *_ in placings
        if any(paid[player])
    ]
    winnings.sort(key=lambda each: (each.place or 0, alphabetical(each.person.name)))
    return Prizes(rules, pool, bool(game.split), winnings, prizes.left_to_split(pool, game))


def pool_of(
    event: Event, rules: PrizeRules, game: Tournament, placings: list[Placing]
) -> PrizePool:
    """Return the pool by the stored results, which a correction may have changed."""
    return prizes.prize_pool(
        rules,
        read_structure(event.structure),
        buy_in=event.buy_in,
        players=event.players,
        entries=event.entries,
        rebuys=sum(placing.rebuys for placing in placings),
        add_ons=sum(game.add_ons[placing.player] for placing in placings),
    )


def paid_places(event: Event, game: Tournament) -> int:
    """Return how many places have a prize."""
    rules = read_prize_rules(event.prizes)
    pool = rules and pool_of(event, rules, game, finishes(game))
    return sum(map(bool, pool.prizes)) if pool else 0
