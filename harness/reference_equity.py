"""Works out equities the slow, plain way, as a second opinion on ours."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb

from phevaluator import _pheval

from poker.cards.deck import DECK, Cards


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
