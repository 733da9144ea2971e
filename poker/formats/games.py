"""Works out a hand's variant from a source's name for the game, and from the cards it lists."""

import re
from collections import Counter
from functools import lru_cache
from typing import Final

from poker.cards.deck import UNKNOWN
from poker.engine.actions import BIG_BLIND, BUTTON_BLIND, DEAL, SHOW, Action, Post
from poker.engine.player import Seat
from poker.engine.posts import clockwise
from poker.engine.variants import OMAHA, SHORT_DECK, TEXAS_HOLDEM, VARIANTS, Omaha, Variant
from poker.history.record import HOLDEM

OMAHA_NAME: Final = (
    r"(?:(?P<before>\d)[ -]card )?(?:omaha|[pn]lo)(?:[ -]?(?P<after>[4-7]))?"
    r"(?:(?P<low> ?(?:hi(?:gh)?[/ -]?low?|h/?l|8))(?: \(?8 or better\)?)?| hi(?:gh)?)?"
)
SHORT_DECK_NAME: Final = (
    r"(?:6\+|six plus|short[ -]?deck) hold ?'?em|(?:hold ?'?em )?short[ -]?deck"
)

_NAME: Final = re.compile(f"(?P<omaha>{OMAHA_NAME})|{SHORT_DECK_NAME}", re.I)
_OMAHAS: Final[dict[tuple[int, bool], Variant]] = {
    (variant.hole_cards, variant.has_low): variant
    for variant in VARIANTS.values()
    if isinstance(variant, Omaha)
}


@lru_cache(maxsize=64)
def variant_called(name: str) -> Variant | None:
    """Return the variant of a name such as "PLO-5", or None for a game that is not played here."""
    if name == HOLDEM:
        return TEXAS_HOLDEM
    found = _NAME.fullmatch(name)
    if found is None:
        return None
    if not found["omaha"]:
        return SHORT_DECK
    size = int(found["before"] or found["after"] or OMAHA.hole_cards)
    return _OMAHAS.get((size, bool(found["low"])))


def counted_variant(named: Variant | None, actions: list[Action]) -> Variant | None:
    """Return the variant by its cards, since some sources call five or six cards plain Omaha.

    Hands that differ in size prove nothing, and are left for the audit to refuse.
    """
    if named is None or named.hole_cards != OMAHA.hole_cards:
        return named
    sizes = {len(action.cards) for action in actions if action.kind in (DEAL, SHOW)}
    whole = [size for size in sizes if size >= named.hole_cards]
    if len(whole) != 1 or (whole[0], False) not in _OMAHAS:
        return named
    return _OMAHAS.get((whole[0], named.has_low))


def with_whole_hands(variant: Variant, actions: list[Action]) -> list[Action]:
    """Pad with UNKNOWN the hole cards that a source rightly lists only in part.

    Those are cards that are all unknown, dealt one at a time, or seen once play has begun.
    Any other deal of too few cards is left for the audit to refuse.
    """
    size = variant.hole_cards
    if variant is TEXAS_HOLDEM or all(len(a.cards) >= size for a in actions if a.seat and a.cards):
        return actions
    dealt = Counter(
        action.seat
        for action in actions
        if action.kind == DEAL
        for card in action.cards
        if card != UNKNOWN
    )
    padded, has_begun = [], False
    for action in actions:
        has_begun = has_begun or action.kind != DEAL
        is_unknown = action.kind in (DEAL, SHOW) and set(action.cards) == {UNKNOWN}
        if is_unknown or (action.kind == DEAL and (has_begun or dealt[action.seat] == size)):
            action = action._replace(cards=action.cards + variant.face_down[len(action.cards) :])
        padded.append(action)
    return padded


def with_button_blind(posts: list[Post], seats: list[Seat], button: int) -> list[Post]:
    """Rename the button's big blind, for short deck in a format with no word for it (R34)."""
    last = [seat.number for seat in clockwise(seats, button)[-1:]]
    return [
        post._replace(kind=BUTTON_BLIND) if post.kind == BIG_BLIND and post.seat in last else post
        for post in posts
    ]
