"""The 52 cards (B1), each an integer: four times its rank plus its suit."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = tuple[int, ...]

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
DECK: Final[Cards] = tuple(range(52))
UNKNOWN: Final = 52
"""A card that was dealt, but that nobody wrote down or the viewer may not see."""

_NAMES: Final = (*(rank + suit for rank in RANKS for suit in SUITS), "??")
_BY_NAME: Final = {name: card for card, name in enumerate(_NAMES)}
_BY_LOWER_NAME: Final = {name.lower(): card for name, card in _BY_NAME.items()}
_FACES: Final = str.maketrans({"T": "10", "c": "♣", "d": "♦", "h": "♥", "s": "♠"})
_SPELLINGS: Final = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", " ,\ufe0e\ufe0f")


class BadCards(ValueError):
    """Text that does not name cards."""


def rank_of(card: Card) -> int:
    """Return a card's rank, from 0 for a two to 12 for an ace."""
    return card >> 2


def suit_of(card: Card) -> int:
    """Return the index in SUITS of a card's suit."""
    return card & 3


def card_name(card: Card) -> str:
    return _NAMES[card]


def card_face(name: str) -> str:
    """Write a card's name as it is printed on the card: `10♦` for `Td`."""
    return name.translate(_FACES)


def card_names(cards: Iterable[Card]) -> list[str]:
    return [_NAMES[card] for card in cards]


def parse_cards(text: str) -> Cards:
    """Read `AsTd`, `As Td`, `A♠, 10♦` or `????`; raise BadCards for anything else."""
    cards = []
    for name in text.split(" "):  # the usual spelling, which is quicker to read than to remember
        card = _BY_NAME.get(name)
        if card is None:
            return _parse_any_spelling(text)
        cards.append(card)
    return tuple(cards)


@lru_cache(maxsize=8192)
def _parse_any_spelling(text: str) -> Cards:
    is_plain = text.isascii() and "," not in text
    plain = text.replace(" ", "") if is_plain else text.translate(_SPELLINGS)
    plain = plain.replace("10", "t").lower()
    try:
        return tuple([_BY_LOWER_NAME[plain[at : at + 2]] for at in range(0, len(plain), 2)])
    except KeyError:
        raise BadCards(f"{text[:40]!r} is not a list of cards such as 'As Td'.") from None


def card_bits(cards: Cards) -> int:
    """Return the known cards among these as a set, with a bit for each."""
    bits = 0
    for card in cards:
        if card != UNKNOWN:
            bits |= 1 << card
    return bits


def are_known(cards: Cards) -> bool:
    """Say whether there are cards here, and every one of them can be named."""
    return bool(cards) and UNKNOWN not in cards


def combine(first: Cards, second: Cards, size: int = 2) -> Cards:
    """Merge two looks at one player's hole cards, padding the result to `size` with UNKNOWN."""
    if not first and len(second) == size == 2 and UNKNOWN not in second and second[0] != second[1]:
        return second
    known = [card for card in dict.fromkeys(first + second) if card != UNKNOWN]
    return (*known, *[UNKNOWN] * (size - len(known)))
