"""Proof that a deck was fixed before the betting, which gives no unseen card away.

Each place in the deck has its own salt, and its commitment is the SHA-256 of `salt:card`, such
as `9f86…:As`. A salt is revealed only with its card.
"""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from poker.cards.deck import UNKNOWN, Card, Cards, card_name


class Opening(NamedTuple):
    """One revealed card, with the salt that proves its place in the deck."""

    place: int
    """From 0, the top of the deck."""
    card: Card
    salt: str


def commit(deck: Cards, secret: bytes) -> list[str]:
    """Return a hash for each place in the deck."""
    return [_digest(_salt(secret, place), card) for place, card in enumerate(deck)]


def reveal(deck: Cards, secret: bytes, cards: Iterable[Card]) -> list[Opening]:
    """Return the openings of these cards and of no others, from the top of the deck."""
    places = sorted({deck.index(card) for card in cards if card != UNKNOWN})
    return [Opening(place, deck[place], _salt(secret, place)) for place in places]


def verify(commitments: Sequence[str], opening: Opening) -> bool:
    """Say whether a revealed card and its salt match the hash for their place."""
    place, card, salt = opening
    return 0 <= place < len(commitments) and commitments[place] == _digest(salt, card)


def _salt(secret: bytes, place: int) -> str:
    # Keyed, so that the salts already revealed say nothing of the others.
    return hmac.digest(secret, bytes([place]), "sha256")[:16].hex()


def _digest(salt: str, card: Card) -> str:
    return hashlib.sha256(f"{salt}:{card_name(card)}".encode()).hexdigest()
