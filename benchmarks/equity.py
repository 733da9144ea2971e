"""Times exact pre-flop equity against plain enumerations: phevaluator's, and one in Python.

The one in Python takes minutes, so it is timed on a sample of the boards. With `--whole`, it runs
over every board for one heads-up hand of each variant, and the results must be equal.
"""

import argparse
import random
import time
from math import comb

from harness.reference_equity import endings_of, enumerate_in_python, enumerate_with_phevaluator
from poker.cards.deck import Cards, parse_cards
from poker.engine.variants import VARIANTS, Variant
from poker.odds.equity import equities

HEADS_UP = ("AsKs QhQd", "AsKh 7c7d", "8h7h AcKc")
OTHER_SUITS = str.maketrans("cdhs", "dhsc")
MULTIWAY = (
    "AsKs QhQd JcTc",
    "AsKs QhQd JcTc 9d9h 8s7s 6c5c",
    "AsKs QhQd JcTc 9d9h 8s7s 6c5c 4h4d 3s2s AhKd QcJd",
)
SAMPLE = 2000
OTHER_GAMES = {
    "omaha": ("AsAhKsKh JdTd9c8c", "AsKd7h2c QhQd5s4s", "AsAhKdKc JdTd9c8c 7s6s5h4h"),
    "omaha5": ("AsAhKsKh2d JdTd9c8c7h",),
    "omaha6": ("AsAhKsKh2d3c JdTd9c8c7h6s",),
    "omaha-hi-lo": ("AsAh2s3h KdQd4c5c",),
    "omaha5-hi-lo": ("AsAh2s3hTd KdQd4c5c6h",),
    "short-deck": ("AsKs QhQd",),
}


def compare(text: str) -> None:
    hands = [parse_cards(hand) for hand in text.split()]
    start = time.process_time()
    ours = equities(hands)
    middle = time.process_time()
    plain = enumerate_with_phevaluator(hands)
    end = time.process_time()
    if ours != plain:
        raise SystemExit(f"The equities of {text} differ.")
    print(
        f"{text}: {1000 * (middle - start):.0f} ms against {1000 * (end - middle):.0f} ms, "
        f"{(end - middle) / (middle - start):.0f} times faster"
    )


def compare_variant(text: str, variant: Variant, *, whole: bool) -> None:
    hands = [parse_cards(hand) for hand in text.split()]
    stub = [card for card in variant.deck if all(card not in hand for hand in hands)]
    shuffler = random.Random(0)
    sample = [tuple(shuffler.sample(stub, 5)) for _ in range(SAMPLE)]
    enumerate_in_python(hands, sample, variant)  # fills the ranking tables for it too
    start = time.process_time()
    ours = equities(hands, variant=variant)
    middle = time.process_time()
    plain = enumerate_in_python(hands, endings_of(hands, (), variant) if whole else sample, variant)
    slow = (time.process_time() - middle) * (1 if whole else comb(len(stub), 5) / SAMPLE)
    if whole and ours != plain:
        raise SystemExit(f"The equities of {text} differ.")
    print(
        f"{variant.title}, {text}: {1000 * (middle - start):.0f} ms against {slow:.1f} s, "
        f"{slow / (middle - start):.0f} times faster"
    )


def slowest_deal(variant: Variant) -> None:
    """Time a random deal to each number of seats, and print the slowest."""
    shuffler, size = random.Random(0), variant.hole_cards
    times = []
    for seats in range(2, min(10, variant.most_seats()) + 1):
        cards = shuffler.sample(variant.deck, seats * size)
        hands: list[Cards] = [tuple(cards[at : at + size]) for at in range(0, len(cards), size)]
        start = time.process_time()
        equities(hands, variant=variant)
        times.append((time.process_time() - start, seats))
    seconds, seats = max(times)
    print(f"{variant.title}: {1000 * seconds:.0f} ms, at {seats} seats")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", action="store_true", help="enumerate every board in Python")
    whole = parser.parse_args().whole
    print("The first call of a process, which finds the ranking tables empty:")
    compare("JsTd 5c5h")
    for text in HEADS_UP:  # the same ranks in other suits fill the tables, but no cache of results
        equities([parse_cards(hand) for hand in text.translate(OTHER_SUITS).split()])
    print("With the tables filled (the aim heads-up is 15 times):")
    for text in (*HEADS_UP, *MULTIWAY):
        compare(text)
    print("Against an enumeration in Python (the aim for Omaha is 100 times):")
    for name, deals in OTHER_GAMES.items():
        for text in deals:
            compare_variant(text, VARIANTS[name], whole=whole and text == deals[0])
    print("The slowest table of each variant (the aim is a second):")
    for variant in VARIANTS.values():
        slowest_deal(variant)


if __name__ == "__main__":
    main()
