import pytest

from club.common.caller import Caller
from club.common.errors import NotFound
from club.stats.access import player_to_view
from tests.club.hands.store import store
from tests.club.stats.games import WALK, hand


def test_a_private_clubs_player_is_found_by_its_members_alone(club, member, manager, outsider):
    store(manager, hand(WALK))
    player = club.players.get(name="p1")

    assert player_to_view(Caller(user=member.user), player.pk) == player
    for caller in (Caller(), Caller(user=outsider.user)):
        with pytest.raises(NotFound):
            player_to_view(caller, player.pk)
