import pytest

from poker.cards.deck import DECK, parse_cards


def dealt(api, **settings):
    # pytest reads this file before Django is set up.
    from tests.api.tables.tables import Table

    table = Table(api, **settings)
    table.deal(button=1)
    return table


@pytest.fixture
def table(manager_api):
    """The booklet's game for three, with a hand dealt: seat 1 has the button and is to act."""
    return dealt(manager_api)


@pytest.fixture
def recorded(scorekeeper_api):
    """The same, at a table with real cards."""
    return dealt(scorekeeper_api, mode="recorded")


@pytest.fixture
def stack_deck(monkeypatch):
    """Call it with each seat's cards from the left of the button, then the board."""

    def stack(holes, board, deck=DECK):
        hands, board = [parse_cards(hand) for hand in holes.split()], parse_cards(board)
        top = [hand[turn] for turn in range(len(hands[0])) for hand in hands]
        rest = [card for card in deck if card not in (*top, *board)]
        deck = (*top, rest[0], *board[:3], rest[1], board[3], rest[2], board[4], *rest[3:])
        monkeypatch.setattr("club.tables.services.deals.shuffled", lambda: deck)

    return stack
