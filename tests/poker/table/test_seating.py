import random

import pytest

from poker.cards.deck import parse_cards
from poker.engine.actions import BIG_BLIND, DEAD_BLIND, LIVE_BLIND, SMALL_BLIND, STRADDLE
from poker.engine.amounts import chips
from poker.engine.hand import Hand
from poker.engine.refusals import BadSeating
from poker.engine.rules import FIXED_LIMIT, UNCAPPED_HEADS_UP, Rules
from poker.table.opening import open_hand
from poker.table.outcome import Knockout, knockouts
from poker.table.seating import (
    Chair,
    Customs,
    bomb_pot_lineup,
    draw_for_button,
    first_lineup,
    next_lineup,
)
from tests.poker.play import play

DEAD = Customs(dead_button=True)
TOURNAMENT = Customs(tournament=True)


class Table:
    def __init__(self, seats, customs=Customs(), button=1, **rules):  # noqa: B008
        self.customs = customs
        self.rules = Rules(
            small_blind=chips(5), big_blind=chips(10), tournament=customs.tournament, **rules
        )
        self._take(first_lineup([Chair(seat, chips(500)) for seat in seats], customs, button))

    def _take(self, lineup, straddlers=()):
        self.lineup = lineup
        self.chairs = {chair.seat: chair for chair in lineup.chairs}
        names = {seat: f"p{seat}" for seat in self.chairs}
        self.record = open_hand(self.rules, lineup, names, straddlers=straddlers)
        self.hand = Hand(
            self.record.rules, self.record.seats, self.record.button, self.record.posts
        )

    def deal(self, straddlers=()):
        chairs = list(self.chairs.values())
        self._take(next_lineup(chairs, self.customs, self.lineup.markers), straddlers)
        return tuple(self.lineup.markers)

    def change(self, seat, **changes):
        self.chairs[seat] = self.chairs[seat]._replace(**changes)

    def sit(self, seat, **changes):
        self.chairs[seat] = Chair(seat, chips(500), is_new=True, **changes)

    def posts(self, seat):
        return {p.kind: p.amount // 100 for p in self.record.posts if p.seat == seat}


def test_the_highest_card_deals_first_and_ties_draw_again():  # B8, B1
    decks = iter([parse_cards("Kc 9d Ks"), parse_cards("2c 3d")])
    button, rounds = draw_for_button([1, 4, 7], lambda: next(decks))
    assert button == 7
    assert [list(drawn) for drawn in rounds] == [[1, 4, 7], [1, 7]]


def test_the_three_buttons_move_one_player_clockwise():  # B9
    table = Table([1, 3, 6, 9])
    assert [table.deal() for _ in range(3)] == [(3, 6, 9), (6, 9, 1), (9, 1, 3)]


def test_a_hand_takes_two_players_and_a_button_among_them():
    with pytest.raises(BadSeating):
        first_lineup([Chair(1, 500), Chair(2, 0), Chair(3, 500, is_away=True)], Customs(), 1)
    with pytest.raises(BadSeating):
        Table([1, 2], button=3)


def test_heads_up_the_button_posts_the_small_blind_and_acts_first():  # R2
    table = Table([1, 2])
    assert table.posts(1) == {SMALL_BLIND: 5}
    assert table.hand.to_act.seat == 1
    assert table.deal() == (2, 2, 1)


@pytest.mark.parametrize("customs", [Customs(), DEAD, TOURNAMENT])
@pytest.mark.parametrize(("leaver", "big_blind"), [(1, 2), (2, 1), (3, 1)])
def test_going_heads_up_nobody_has_the_big_blind_twice(customs, leaver, big_blind):  # R2
    table = Table([1, 2, 3], customs)
    del table.chairs[leaver]
    button, small, big = table.deal()
    assert (big, small) == (big_blind, button)


@pytest.mark.parametrize("customs", [DEAD, TOURNAMENT])
def test_nobody_skips_the_big_blind_when_a_neighbour_busts(customs):  # R24
    table = Table([1, 2, 3, 4, 5], customs)
    table.change(3, stack=0)
    assert table.deal() == (2, 3, 4)
    assert [(post.kind, post.seat) for post in table.record.posts] == [(BIG_BLIND, 4)]
    assert table.deal() == (3, 4, 5)


def test_a_moving_button_always_goes_to_a_player():  # R24
    table = Table([1, 2, 3, 4, 5])
    del table.chairs[2]
    assert table.deal() == (3, 4, 5)


def test_a_missed_small_blind_alone_is_posted_dead():  # R25
    table = Table(range(1, 7))
    table.change(3, is_away=True)
    table.deal()
    table.change(3, is_away=False)
    assert table.deal() == (4, 5, 6)
    assert table.posts(3) == {DEAD_BLIND: 5}
    assert table.hand.betting.to_call(table.hand.by_seat[3]) == chips(10)


@pytest.mark.parametrize("customs", [Customs(), DEAD])
def test_both_missed_blinds_are_posted_once_the_button_has_passed(customs):  # R25
    table = Table(range(1, 7), customs)
    table.change(4, is_away=True)
    table.deal()
    table.change(4, is_away=False)
    table.deal()
    assert 4 not in table.lineup.dealt_in
    table.deal()
    assert table.posts(4) == {LIVE_BLIND: 10, DEAD_BLIND: 5}
    table.deal()
    assert table.posts(4) == {}


def test_waiting_for_the_big_blind_costs_nothing_more():  # R25
    table = Table(range(1, 6))
    table.change(4, is_away=True, waits=True)
    table.deal()
    table.change(4, is_away=False)
    while table.deal()[2] != 4:
        assert 4 not in table.lineup.dealt_in
    assert table.posts(4) == {BIG_BLIND: 10}


def test_in_a_tournament_an_absent_player_is_dealt_in_and_pays():  # R25
    table = Table([1, 2, 3, 4], TOURNAMENT)
    table.change(4, is_away=True)
    table.deal()
    assert table.posts(4) == {BIG_BLIND: 10}


@pytest.mark.parametrize(
    ("customs", "seat", "posts"),
    [
        (Customs(), 8, {LIVE_BLIND: 10}),
        (Customs(), 6, {BIG_BLIND: 10}),
        (Customs(), 4, None),
        (Customs(new_players_post=False), 8, {}),
        (Customs(new_players_post=False), 4, None),
        (TOURNAMENT, 8, {}),
        (TOURNAMENT, 6, {BIG_BLIND: 10}),
        (TOURNAMENT, 4, None),
    ],
)
def test_what_a_new_player_posts(customs, seat, posts):  # R26
    table = Table([1, 3, 5, 7], customs)
    table.sit(seat)
    table.deal()
    assert (table.posts(seat) if seat in table.lineup.dealt_in else None) == posts


def test_a_newcomer_to_a_lone_player_starts_the_game_afresh():
    table = Table([1, 2])
    del table.chairs[1]
    table.sit(5, waits=True)
    table.sit(7)
    table.deal()
    assert table.lineup.dealt_in == [2, 5, 7]
    assert [post.kind for post in table.record.posts] == [SMALL_BLIND, BIG_BLIND]


def test_only_the_player_left_of_the_big_blind_straddles():  # R14
    table = Table([1, 2, 3, 4, 5], straddle=True)
    table.deal(straddlers=[1, 5])
    assert (table.posts(5), table.posts(1)) == ({STRADDLE: 20}, {})


def test_the_button_does_not_move_for_a_bomb_pot():  # R30
    table = Table([1, 2, 3])
    lineup = bomb_pot_lineup(list(table.chairs.values()), Customs(), table.lineup.markers)
    assert lineup.markers == (1, 2, 3)


def test_a_limit_tournament_lifts_the_cap_for_its_last_two():  # R7
    assert UNCAPPED_HEADS_UP in Table([1, 2], TOURNAMENT, betting=FIXED_LIMIT).record.rules.house
    assert not Table([1, 2, 3], TOURNAMENT, betting=FIXED_LIMIT).record.rules.house


def test_of_two_out_in_one_hand_the_shorter_stack_finishes_lower():  # R27
    hand = play(
        "p3 cbr 500, p1 cc, p2 cc, d db 2c7d9h, d db Jc, d db 3d, p1 sm -, p2 sm -, p3 sm -",
        stacks=(300, 100, 500),
        cards="KsKh QsQh AsAh",
    )
    assert knockouts(hand) == [Knockout(2, chips(100), (3,)), Knockout(1, chips(300), (3,))]


@pytest.mark.parametrize("customs", [Customs(), DEAD, TOURNAMENT])
def test_whoever_comes_and_goes_the_engine_accepts_every_lineup(customs):
    dice = random.Random(3)
    table = Table([1, 2, 3], customs, straddle=not customs.tournament)
    dealt = 0
    for _ in range(3000):
        seat = dice.randint(1, 6)
        if seat not in table.chairs:
            table.sit(seat, waits=dice.random() < 0.3)
        elif dice.random() < 0.4:
            del table.chairs[seat]
        else:
            table.change(seat, is_away=dice.random() < 0.4)
        present = [c for c in table.chairs.values() if customs.tournament or not c.is_away]
        if len(present) < 2 or dice.random() < 0.4:
            continue
        last = table.lineup.markers
        button, small, big = table.deal(straddlers=[seat])
        dealt += 1
        assert table.posts(big) == {BIG_BLIND: 10}
        assert table.posts(small) in ({SMALL_BLIND: 5}, {})
        assert button != big
        assert {c.seat for c in present if c.is_regular} <= set(table.lineup.dealt_in)
        if customs != Customs() or len(table.lineup.dealt_in) == 2:
            assert big != last.big_blind
    assert dealt > 1000
