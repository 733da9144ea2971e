"""A tournament's prize pool, and who is paid what from it, in play chips (R40)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Final, NamedTuple

from poker.engine.amounts import WHOLE, format_amount, format_grouped
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.steps import Placing
from poker.league.scoring.tournament import Tournament
from poker.league.tournament.structure import Structure

MAX_PAID_PLACES: Final = 50
_ALL: Final = 100 * WHOLE
_USUAL_PERCENTAGES: Final = {
    # By the least number of players, in hundredths of a percent.
    101: (2400, 1600, 1150, 900, 700, 550, 450, 400, 350, 300, 260, 260, 240, 220, 220),
    61: (2800, 1800, 1300, 1000, 800, 650, 550, 450, 350, 300),
    41: (3200, 2100, 1500, 1100, 850, 700, 550),
    28: (3600, 2400, 1700, 1300, 1000),
    18: (4000, 2700, 1900, 1400),
    8: (5000, 3000, 2000),
    5: (6500, 3500),
    0: (_ALL,),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class PrizeRules:
    """How what the players paid in is given out."""

    percentages: Sequence[int] = ()
    """Each place's part of the pool, in hundredths of a percent; none to go by the field's size."""
    unit: int = WHOLE
    """Prizes are rounded down to this."""
    bounty: int = 0
    """The part of each buy-in that goes to whoever knocks that player out."""


class PrizePool(NamedTuple):
    """All that was paid in: the prizes from first place down, and the bounties together."""

    prizes: list[int]
    bounties: int

    @property
    def total(self) -> int:
        return sum(self.prizes) + self.bounties


class Payout(NamedTuple):
    """What one player takes home."""

    prize: int
    bounties: int


def usual_percentages(players: int) -> Sequence[int]:
    """Return each paid place's part of the pool in a field of this size."""
    return next(parts for least, parts in _USUAL_PERCENTAGES.items() if players >= least)


def check_prize_rules(rules: PrizeRules, buy_in: int) -> None:
    """Raise LeagueError unless these rules can divide a pool of such buy-ins."""
    parts = list(rules.percentages)
    if len(parts) > MAX_PAID_PLACES:
        raise _bad_prizes(f"At most {MAX_PAID_PLACES} places are paid.")
    if parts and sum(parts) != _ALL:
        raise _bad_prizes(f"The percentages add up to {format_amount(sum(parts))}, not 100.")
    if 0 in parts or parts != sorted(parts, reverse=True):
        raise _bad_prizes("Each paid place gets something, and no more than the place above it.")
    if rules.unit <= 0:
        raise _bad_prizes("Prizes are rounded to a unit above 0.")
    if rules.bounty > buy_in:
        raise _bad_prizes(f"A bounty is part of the buy-in, which is {format_grouped(buy_in)}.")


def prize_pool(
    rules: PrizeRules,
    structure: Structure,
    *,
    buy_in: int,
    players: int,
    entries: int,
    rebuys: int,
    add_ons: int,
) -> PrizePool:
    """Divide the buy-ins, rebuys and add-ons. First place gets what rounding leaves."""
    bounties = entries * min(rules.bounty, buy_in)
    pool = entries * buy_in - bounties + rebuys * structure.rebuy_for(buy_in).price
    pool += add_ons * structure.add_on.price if structure.add_on else 0
    parts = (rules.percentages or usual_percentages(players))[:players]
    lower = [pool * part // _ALL // rules.unit * rules.unit for part in parts[1:]]
    return PrizePool([pool - sum(lower), *filter(None, lower)], bounties)


def left_to_split(pool: PrizePool, game: Tournament) -> int:
    """Return what the places of those still in pay together."""
    return sum(pool.prizes[: len(game.remaining)])


def check_split(pool: PrizePool, game: Tournament, amounts: Sequence[int]) -> None:
    """Raise LeagueError if those still in agree on more than their places pay together."""
    left = left_to_split(pool, game)
    if sum(amounts) > left:
        asked = format_grouped(sum(amounts))
        message = f"That comes to {asked}, but only {format_grouped(left)} is left to divide."
        raise LeagueError("split_too_large", message, field="amounts")


def payouts(
    rules: PrizeRules, pool: PrizePool, placings: Sequence[Placing], game: Tournament
) -> dict[str, Payout]:
    """Return what each player gets if these places are final.

    `game` gives the order of check-in, the bounties won and any split. `placings` may differ from
    it after a correction, and then they decide.
    """
    checked_in = {player: at for at, player in enumerate(game.entries)}
    ranked = sorted(placings, key=lambda p: (p.place, checked_in.get(p.player, len(checked_in))))
    split = game.split if _split_holds(pool, game.split, ranked) else {}
    prizes = pool.prizes
    if split:  # what the split leaves over is played for
        played_for = sum(prizes[: len(split)]) - sum(split.values())
        prizes = [played_for, *[0] * (len(split) - 1), *prizes[len(split) :]]
    won: dict[str, int] = {}
    for place, tied in groupby(ranked, key=lambda placing: placing.place):
        players = [placing.player for placing in tied]
        won |= _shared(sum(prizes[place - 1 : place - 1 + len(players)]), players, rules.unit)
    bounties = _bounties(rules, pool, ranked, game)
    return {
        player: Payout(prize + split.get(player, 0), bounties[player])
        for player, prize in won.items()
    }


def won_so_far(
    rules: PrizeRules, pool: PrizePool, placings: Sequence[Placing], game: Tournament
) -> dict[str, Payout]:
    """Return what each player has won while play goes on: one who is in has only a split's part."""
    return {
        player: Payout(
            game.split.get(player, 0) if game.is_in(player) else payout.prize,
            game.bounties[player] * rules.bounty,
        )
        for player, payout in payouts(rules, pool, placings, game).items()
    }


def _split_holds(pool: PrizePool, split: Mapping[str, int], ranked: Sequence[Placing]) -> bool:
    top = {placing.player for placing in ranked if placing.place <= len(split)}
    return top == split.keys() and sum(split.values()) <= sum(pool.prizes[: len(split)])


def _bounties(
    rules: PrizeRules, pool: PrizePool, ranked: Sequence[Placing], game: Tournament
) -> dict[str, int]:
    """Pay a bounty for each knockout. First place gets the rest: its own, and any unclaimed."""
    left, won = pool.bounties, {}
    without_bounty = game.knockouts() - game.bounties
    for placing in ranked:
        knockouts = max(placing.knockouts - without_bounty[placing.player], 0)
        won[placing.player] = min(knockouts * rules.bounty, left)
        left -= won[placing.player]
    first = [placing.player for placing in ranked if placing.place == 1]
    for player, share in _shared(left, first, rules.bounty).items() if left and first else ():
        won[player] += share
    return won


def _shared(amount: int, players: Sequence[str], unit: int) -> dict[str, int]:
    """Share an amount evenly in whole units. What is odd goes to the players in their order."""
    each = amount // unit // len(players) * unit
    odd = amount - each * len(players)
    return {player: each + min(max(odd - at * unit, 0), unit) for at, player in enumerate(players)}


def _bad_prizes(message: str) -> LeagueError:
    return LeagueError("bad_prizes", message, field="prizes")
