"""The cards on the table: boards, further runs of them, and no card twice (B20, R20, R29)."""

from typing import Final

from poker.cards.deck import UNKNOWN, Card, Cards, are_known, card_bits, card_name
from poker.engine.player import Player
from poker.engine.refusals import CannotRunAgain, CardRepeated, WrongCards
from poker.engine.rules import MAX_BOARDS, Rules
from poker.engine.variants import TEXAS_HOLDEM

STREETS: Final = ("preflop", "flop", "turn", "river")
FULL_BOARD: Final = 5


def street_of(board: list[Card]) -> int:
    """Return the index in STREETS of the street that a board has reached."""
    return max(0, len(board) - 2)


def cards_due(board: list[Card]) -> int:
    """Return how many cards the board's next street has."""
    return 1 if board else 3


class Felt:
    """The cards of one hand: its boards, the votes on running it twice, and all that is dealt."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.variant = rules.variant
        self._is_holdem = rules.variant is TEXAS_HOLDEM
        self.boards: list[list[Card]] = [[] for _ in range(rules.boards)]
        self.shared = FULL_BOARD  # how many board cards were out when the betting ended
        self.votes: dict[int, bool] = {}  # on running it twice, by seat
        self._dealt = 0  # every known card so far, as `card_bits`

    def next_board(self) -> int | None:
        """Return the board that is due cards: double boards in turn, runs one after another."""
        width = self.rules.boards
        due, least = None, FULL_BOARD
        for index, board in enumerate(self.boards):
            if due is not None and not index % width:
                break
            if len(board) < least:
                due, least = index, len(board)
        return due

    def is_ahead(self, index: int) -> bool:
        """Say whether a board has more cards than another."""
        size = len(self.boards[index])
        return any(len(board) < size for board in self.boards)

    def check_another_run(self) -> None:
        """Raise CannotRunAgain unless the rest of the board may be dealt once more (R29)."""
        rules = self.rules
        if rules.tournament or len(self.boards) >= min(rules.runs * rules.boards, MAX_BOARDS):
            raise CannotRunAgain("This table does not allow another run of the board.", "R29")
        if self.shared == FULL_BOARD:
            raise CannotRunAgain(
                "Running it twice needs an all-in with no betting left, before the river.", "R29"
            )
        if not all(self.votes.values()):
            raise CannotRunAgain("Not everyone agreed to run it twice.", "R29")

    def add_run(self) -> None:
        """Start another run, from the board cards that were out when the betting ended."""
        self.boards += [board[: self.shared] for board in self.boards[: self.rules.boards]]

    def check_board(self, board: list[Card], cards: Cards) -> None:
        """Raise a Refusal unless these cards can be the board's next street."""
        if len(board) == FULL_BOARD:
            raise WrongCards("The board already has five cards.", "B20")
        if len(cards) != cards_due(board):
            street, due = STREETS[street_of(board) + 1], cards_due(board)
            raise WrongCards(f"The {street} is {due} of the cards, not {len(cards)}.", "B20")
        self._check_unseen(cards, ())

    def deal_board(self, index: int, cards: Cards) -> None:
        self.boards[index].extend(cards)
        self._dealt |= card_bits(cards)

    def deal_hole(self, player: Player, cards: Cards) -> None:
        """Note the cards that a player was dealt, or refuse them. Only Hold'em takes just one."""
        if not self._is_holdem and len(cards) != self.variant.hole_cards:
            raise self._wrong_count(player, cards)
        self.learn(player, cards)

    def learn(self, player: Player, cards: Cards) -> None:
        """Note some or all of a player's hole cards, or refuse them."""
        bits = card_bits(cards)
        is_pair_of_cards = self._is_holdem and len(cards) == 2 and cards[0] != cards[1]
        if is_pair_of_cards and not player.cards and not bits & self._dealt:
            player.cards = cards
        elif not (cards == player.cards and are_known(cards)):
            player.cards = self._with_known(player, cards)
        self._dealt |= bits

    def _with_known(self, player: Player, cards: Cards) -> Cards:
        """Return the player's hole cards with these added, or raise a Refusal."""
        size = self.variant.hole_cards
        if not 1 <= len(cards) <= size:
            raise self._wrong_count(player, cards)
        self._check_unseen(cards, player.cards)
        is_all = not player.cards and len(cards) == size
        known = cards if is_all else self.variant.combine(player.cards, cards)
        if len(known) > size:
            raise WrongCards(f"These are not the cards that {player.name} was dealt.", "R20")
        return known

    def _wrong_count(self, player: Player, cards: Cards) -> WrongCards:
        due = self.variant.hole_count
        return WrongCards(
            f"{player.name} has {due} hole cards, not {len(cards)}.", self.variant.rule
        )

    def _check_unseen(self, cards: Cards, own: Cards) -> None:
        taken = self._dealt & ~card_bits(own)
        for card in cards:
            if card == UNKNOWN:
                continue
            if not self._is_holdem and card not in self.variant.deck:
                raise WrongCards("Short deck has no cards under six.", self.variant.rule)
            if taken & 1 << card:
                # Naming a card that is not face up would tell who may hold it.
                is_public = any(card in board for board in self.boards)
                raise repeated_card(card_name(card) if is_public else "A card")
            taken |= 1 << card


def repeated_card(which: str = "A card") -> CardRepeated:
    """Return the refusal of a card that is dealt twice, by default without naming it."""
    return CardRepeated(f"{which} appears twice in this hand.", "R20")
