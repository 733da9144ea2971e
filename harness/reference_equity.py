"""Works out equities the slow, plain way, as a second opinion on ours."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb

from phevaluator import _pheval

from poker.cards.deck import DECK, Cards, rank_of
from poker.cards.ranking import strength
from poker.engine.variants import Omaha, Variant


def enumerate_with_phevaluator(
    hands: Sequence[Cards], board: Cards = (), *, dead: Cards = ()
) -> list[Fraction]:
    """Rank every hand on every board, straight through phevaluator's C function."""
    evaluate = _pheval.evaluate_7cards  # it numbers the cards as we do; a lower rank is better
    held = [hand + board for hand in hands]
    stub = [card for card in DECK if card not in dead and all(card not in own for own in held)]
    parts = 2520  # divides among up to ten winners
    won = [0] * len(hands)
    for rest in combinations(stub, 5 - len(board)):
        ranks = [evaluate(*own, *rest) for own in held]
        best = min(ranks)
        if ranks.count(best) == 1:
            won[ranks.index(best)] += parts
        else:
            for place, rank in enumerate(ranks):
                won[place] += parts // ranks.count(best) if rank == best else 0
    return [Fraction(each, parts * comb(len(stub), 5 - len(board))) for each in won]


def endings_of(
    hands: Sequence[Cards], board: Cards, variant: Variant, *, dead: Cards = ()
) -> Iterable[Cards]:
    """Give every way to finish the board."""
    gone = {*board, *dead}.union(*hands)
    return combinations([card for card in variant.deck if card not in gone], 5 - len(board))


def enumerate_in_python(
    hands: Sequence[Cards], boards: Iterable[Cards], variant: Variant
) -> list[Fraction]:
    """Rank every five cards that each hand may play on each whole board, and divide the pot."""
    parts = 2 * 2520  # divides into halves, and each among up to ten winners
    won = [0] * len(hands)
    for board in boards:
        if isinstance(variant, Omaha):
            threes = list(combinations(board, 3))
            fives = [[a + b for a in combinations(hand, 2) for b in threes] for hand in hands]
            halves = [[max(map(strength, own)) for own in fives]]
            lows = [max(map(_low, own)) for own in fives] if variant.has_low else []
            halves += [lows] if any(lows) else []
        else:
            halves = [[variant.strength(hand, board) for hand in hands]]
        for half in halves:
            winners = [place for place, each in enumerate(half) if each == max(half)]
            for place in winners:
                won[place] += parts // len(halves) // len(winners)
    return [Fraction(each, sum(won)) for each in won]


def _low(five: Cards) -> int:
    """Return a number that is greater for a better low, or 0 for none."""
    values = sorted({(rank_of(card) + 1) % 13 + 1 for card in five}, reverse=True)
    if len(values) < 5 or values[0] > 8:
        return 0
    return 100_000 - int("".join(map(str, values)))
