"""The sentences of a night's recap."""

from dataclasses import replace

from club.stats.recap.summary import recap_of
from club.stats.recap.text import message_of
from club.stats.services.all_ins import adjust_some
from poker.history.record import Claim
from tests.club.hands.store import store
from tests.club.stats.games import BOARD, STEAL, hand


def message(manager, *hands):
    night = store(manager, *hands)[0].night
    adjust_some(club_id=manager.club_id)
    return message_of(recap_of(night), str)


def all_in(first, second):
    return hand(f"p2 cbr 100, p1 cc, p1 sm {first}, p2 sm {second}", BOARD, stacks=(100, 100))


def test_a_favourite_who_cashed_out_lost_to_the_pots_winner_alone(manager):
    told = replace(all_in("AsAh", "9s9c"), claim=Claim({2: 20000}, 0, outside={1: 16000}))

    assert "and lost to p2." in message(manager, told)


def test_eighty_takes_an(manager):
    assert "as an 81% favourite" in message(manager, all_in("AsAh", "9s9c"))


def test_an_evenly_split_pot_names_who_shared_it(manager):
    assert "Biggest pot: 200, to p1 and p2." in message(manager, all_in("AsKh", "AhKs"))


def test_a_big_night_lists_its_losers_too(manager):
    hands = [hand(STEAL, names=[f"Small {n}", f"Big {n}", f"Thief {n}"]) for n in range(10)]

    text = message(manager, *hands)

    assert (text.count("Thief"), text.count("Big "), text.count("Small")) == (11, 10, 0)
    assert "10 more" in text
