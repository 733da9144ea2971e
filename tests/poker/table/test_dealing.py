import hashlib

from poker.cards.deck import DECK, card_name, parse_cards
from poker.engine.actions import BOARD, CHECK, FOLD, MUCK, RUN_ONCE, RUN_TWICE, SHOW, Action
from poker.engine.turn import SHOWDOWN, VOTE, next_turn
from poker.table.commitments import commit, reveal, verify
from poker.table.dealing import deal_hole_cards, on_timeout, play_on
from tests.poker.play import parse, play

# Kings, queens and aces for p1 to p3, then a dry board with a four burned before each street.
TOP = parse_cards("Ks Qs As Kh Qh Ah 4c 2c 7d 9h 4d Jc 4h 3d")
STACKED = (*TOP, *(card for card in DECK if card not in TOP))
CHECKED_DOWN = "p3 cc, p1 cc, p2 cc" + ", p1 cc, p2 cc, p3 cc" * 3


def dealt(actions, *, players_choose=False, absent=(), **table):
    hand = play(**table)
    deal_hole_cards(hand, STACKED)
    played = []
    for action in parse(actions):
        hand.apply(action)
        played += play_on(hand, STACKED, players_choose=players_choose, absent=absent)
    return hand, [(action.kind, action.seat) for action in played if action.kind != BOARD]


def test_cards_go_round_twice_from_the_left_of_the_button():  # B12
    assert deal_hole_cards(play(), STACKED) == {
        1: parse_cards("KsKh"),
        2: parse_cards("QsQh"),
        3: parse_cards("AsAh"),
    }


def test_a_card_is_burned_before_each_street():  # B20, R20
    hand, _ = dealt(CHECKED_DOWN)
    assert hand.boards == [list(parse_cards("2c 7d 9h Jc 3d"))]


def test_a_beaten_hand_is_mucked_in_the_order_of_showing():  # R21
    hand, played = dealt(CHECKED_DOWN)
    assert played == [(SHOW, 1), (MUCK, 2), (SHOW, 3)]
    assert hand.is_over


def test_a_table_may_leave_showing_to_the_players():
    hand, played = dealt(CHECKED_DOWN, players_choose=True)
    assert played == []
    assert next_turn(hand)[:2] == (SHOWDOWN, hand.by_seat[1])
    assert on_timeout(hand, hand.by_seat[1]) == Action(SHOW, 1)


def test_a_tournament_all_in_is_shown_by_all_even_where_players_choose():  # R22
    hand, played = dealt("p3 cbr 500, p1 cc, p2 cc", tournament=True, players_choose=True)
    assert played == [(SHOW, 3), (SHOW, 1), (SHOW, 2)]
    assert hand.is_over


def test_a_second_run_comes_from_the_same_deck():  # R29
    hand, _ = dealt("p3 cbr 500, p1 cc, p2 f", runs=2)
    assert next_turn(hand).stage == VOTE
    assert on_timeout(hand, hand.by_seat[1]) == Action(RUN_ONCE, 1)
    hand.apply(Action(RUN_TWICE, 1))
    hand.apply(Action(RUN_TWICE, 3))
    play_on(hand, STACKED)
    assert [STACKED.index(card) for card in hand.boards[1]] == [15, 16, 17, 19, 21]
    assert hand.is_over


def test_an_absent_player_is_folded_even_when_checking_is_free():  # R25
    _, played = dealt("p3 cc, p1 cc", absent=[2])
    assert played == [(FOLD, 2)]


def test_the_clock_checks_where_it_can_and_folds_where_it_must():
    hand = play()
    assert on_timeout(hand, hand.to_act) == Action(FOLD, 3)
    hand = play("p3 cc, p1 cc")
    assert on_timeout(hand, hand.to_act) == Action(CHECK, 2)


def test_an_opening_proves_its_own_card_and_place_only():
    commitments = commit(STACKED, b"secret")
    (opening,) = reveal(STACKED, b"secret", parse_cards("As ??"))
    text = f"{opening.salt}:{card_name(opening.card)}"
    assert commitments[2] == hashlib.sha256(text.encode()).hexdigest()
    assert verify(commitments, opening)
    assert not verify(commitments, opening._replace(card=opening.card - 1))
    others = [opening._replace(place=p, card=c) for p in range(3, 53) for c in DECK]
    assert not any(verify(commitments, other) for other in others)
    assert not set(commitments) & set(commit(STACKED, b"another"))
