"""Which stored `unsupported` hand an upload's Omaha replaces."""

import pytest

from poker.history.packing import pack, unpack
from poker.history.verdict import UNSUPPORTED
from tests.club.hands.store import upload

pytestmark = pytest.mark.once

PHH = """\
variant = "{code}"
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
small_bet = 10
big_bet = 20
starting_stacks = [300, 300]
actions = ["d dh p1 ????????", "d dh p2 ????????", {actions}]
players = ["Ann", "Cy"]
finishing_stacks = [310, 290]
"""
FLOP = '"p2 cc", "p1 cc", "d db 2c7d8h", "p1 cbr 10", "p2 f"'


def stored_as_unsupported(manager, game, actions):
    """Store a hand as 0.1.0 did a PHH of another game: with no cards on its board."""
    upload(manager, PHH.format(code="FB", actions=actions.replace("d db 2c7d8h", "p1 sd")))
    hand = manager.club.hands.get(audit=UNSUPPORTED)
    record = unpack(hand.log)
    record.game = game
    hand.log = pack(record)
    hand.save()
    return hand


def test_a_hand_that_kept_no_board_is_replaced(manager, club):
    old = stored_as_unsupported(manager, "Omaha", FLOP)

    upload(manager, PHH.format(code="PO", actions=FLOP))

    assert list(club.hands.values_list("pk", "variant", "audit")) == [(old.pk, "omaha", "ok")]


@pytest.mark.parametrize(
    ("game", "actions"), [("Badugi", FLOP), ("Omaha", '"p2 cc", "p1 cbr 30", "p2 f"')]
)
def test_another_hand_with_the_same_stacks_and_nets_is_left_alone(manager, club, game, actions):
    stored_as_unsupported(manager, game, actions)

    upload(manager, PHH.format(code="PO", actions=FLOP))

    assert sorted(club.hands.values_list("audit", flat=True)) == ["ok", UNSUPPORTED]
