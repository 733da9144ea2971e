"""The English of a replay: its title, the names of pots and streets, and each step's sentence."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from poker.cards.deck import UNKNOWN, card_face, card_names
from poker.engine import actions as kinds
from poker.engine.actions import Action, Post
from poker.engine.amounts import format_amount
from poker.engine.board import STREETS, street_of
from poker.engine.hand import Hand
from poker.engine.rules import Rules
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM
from poker.frames.shapes import Phrase, number
from poker.history.record import HOLDEM
from poker.table.rotation import Game

_ORDINALS: Final = ("first", "second", "third", "fourth")
_POSTS: Final = {
    kinds.ANTE: "antes ",
    kinds.TABLE_ANTE: "antes ",
    kinds.SMALL_BLIND: "posts the small blind of ",
    kinds.BIG_BLIND: "posts the big blind of ",
    kinds.BUTTON_BLIND: "posts the button blind of ",
    kinds.STRADDLE: "straddles to ",
    kinds.LIVE_BLIND: "posts a blind of ",
    kinds.DEAD_BLIND: "posts a dead blind of ",
    kinds.HOUSE_CHIPS: "adds ",
}
_VERBS: Final = {
    kinds.FOLD: "folds",
    kinds.CHECK: "checks",
    kinds.CALL: "calls",
    kinds.BET: "bets",
    kinds.RAISE: "raises to",
    kinds.SHOW: "shows",
    kinds.MUCK: "mucks",
    kinds.RUN_TWICE: "wants to run it twice",
    kinds.RUN_ONCE: "wants to run it once",
    kinds.WIN: "is declared a winner",
    kinds.WIN_LOW: "is declared to have the low",
}


def title(rules: Rules, game: str = HOLDEM) -> str:
    """Name the game and its stakes, which give nothing away."""
    is_unsupported = rules.variant is TEXAS_HOLDEM and game != HOLDEM
    name = game if is_unsupported else Game(rules.variant, rules.betting).title
    if rules.variant.name == SHORT_DECK.name and not rules.small_blind:
        return f"{name}, blind {format_amount(rules.big_blind)}"
    return f"{name} {format_amount(rules.small_blind)}/{format_amount(rules.big_blind)}"


def plain(phrase: Phrase) -> str:
    """Write a phrase as plain text."""
    return "".join(
        " ".join(map(card_face, part)) if isinstance(part, list) else str(part) for part in phrase
    )


def listed(words: Sequence[str], last: str = "and") -> str:
    """Join words as a list in a sentence: "a", "a and b", or "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentences(phrases: Iterable[Phrase]) -> Phrase:
    """Join phrases into one, with a space between them."""
    return [part for phrase in phrases for part in (" ", *phrase)][1:]


def on_board(name: str, index: int, boards: int) -> str:
    """Add to a name which board is meant, where there are several."""
    if boards == 1:
        return name
    return f"{name}, {_ORDINALS[index]} board" if index < len(_ORDINALS) else f"{name}, last board"


def pot_name(index: int, pots: int) -> str:
    if index == 0:
        return "Main pot" if pots > 1 else "Pot"
    return f"Side pot {index}" if pots > 2 else "Side pot"


def short_pot_name(index: int, pots: int) -> str:
    """Name a pot in the little room that there is beside its chips."""
    if index == 0:
        return "Main" if pots > 1 else "Pot"
    return f"Side {index}" if pots > 2 else "Side"


def posts_phrase(posts: Sequence[Post], names: Mapping[int, str]) -> Phrase:
    antes = [post.amount for post in posts if post.kind in (kinds.ANTE, kinds.TABLE_ANTE)]
    everyone = len(antes) == len(names)
    told: list[Phrase] = [["Everyone antes ", number(max(antes)), "."]] if everyone else []
    for kind, seat, amount in posts:
        if not (everyone and kind in (kinds.ANTE, kinds.TABLE_ANTE)):
            told.append([f"{names.get(seat, 'The house')} {_POSTS[kind]}", number(amount), "."])
    return sentences(told) or ["The cards are dealt."]


def street_name(hand: Hand, index: int) -> str:
    """Name the street that has just been dealt to a board."""
    if not 0 <= index < len(hand.boards):
        return "Board"
    street = STREETS[street_of(hand.boards[index])].capitalize()
    return on_board(street, index, len(hand.boards))


def action_phrase(action: Action, name: str, *, added: int, all_in: bool) -> Phrase:
    """Describe a player's exact action; `added` is what it took from their stack."""
    said = f"{name} {_VERBS.get(action.kind, 'acts')}"
    ending = " and is all-in." if all_in else "."
    if action.kind == kinds.CALL:
        return [f"{said} ", number(added), ending]
    if action.kind in (kinds.BET, kinds.RAISE):
        return [f"{said} ", number(action.to), ending]
    if action.kind == kinds.WIN and action.place:
        return [f"{name} is declared next best."]
    if action.kind == kinds.WIN_LOW and action.place:
        return [f"{name} is declared to have the next best low."]
    shown = card_names(card for card in action.cards if card != UNKNOWN)
    return [f"{said} ", shown, "."] if shown else [f"{said}."]
