"""Times exact pre-flop equity against a plain enumeration of every board with phevaluator."""

import time

from harness.reference_equity import enumerate_with_phevaluator
from poker.cards.deck import parse_cards
from poker.odds.equity import equities

HEADS_UP = ("AsKs QhQd", "AsKh 7c7d", "8h7h AcKc")
OTHER_SUITS = str.maketrans("cdhs", "dhsc")
MULTIWAY = (
    "AsKs QhQd JcTc",
    "AsKs QhQd JcTc 9d9h 8s7s 6c5c",
    "AsKs QhQd JcTc 9d9h 8s7s 6c5c 4h4d 3s2s AhKd QcJd",
)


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


def main() -> None:
    print("The first call of a process, which finds the ranking tables empty:")
    compare("JsTd 5c5h")
    for text in HEADS_UP:  # the same ranks in other suits fill the tables, but no cache of results
        equities([parse_cards(hand) for hand in text.translate(OTHER_SUITS).split()])
    print("With the tables filled (the aim heads-up is 15 times):")
    for text in (*HEADS_UP, *MULTIWAY):
        compare(text)


if __name__ == "__main__":
    main()
