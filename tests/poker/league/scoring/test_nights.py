import pytest

from poker.league.scoring.cash import CashGame, count_chips, describe_gap, in_big_blinds
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.places import field_size
from poker.league.scoring.tournament import Elimination, Tournament
from poker.ordinals import ordinal

BOOKLET_CHIPS = {"red": 500, "blue": 1000, "green": 2500, "black": 10000}


def started(players):
    tournament = Tournament()
    for player in players:
        tournament.enter(player)
    return tournament


def test_the_last_out_finishes_highest():
    tournament = started("ABC")
    tournament.eliminate([Elimination("A", by="C")])
    tournament.eliminate([Elimination("B", by="C")])

    assert tournament.places() == {"C": 1, "B": 2, "A": 3}
    assert tournament.knockouts() == {"C": 2}


def test_of_two_out_in_one_hand_the_larger_stack_finishes_higher():  # R27
    tournament = started("ABCD")
    tournament.eliminate([Elimination("A", stack=501), Elimination("B", stack=500)])
    tournament.eliminate([Elimination("C")])

    assert tournament.places() == {"D": 1, "C": 2, "A": 3, "B": 4}


@pytest.mark.parametrize("stack", [500, None])
def test_equal_or_unknown_stacks_tie(stack):  # R27
    tournament = started("ABCD")
    tournament.eliminate([Elimination("A")])
    tournament.eliminate([Elimination("B", stack=stack), Elimination("C", stack=stack)])

    assert tournament.places() == {"D": 1, "B": 2, "C": 2, "A": 4}


def test_a_player_who_re_enters_is_placed_by_the_last_entry_and_both_knockouts_count():
    tournament = started("ABC")
    tournament.eliminate([Elimination("A", by="C")])
    tournament.enter("A")
    tournament.eliminate([Elimination("B", by="A")])
    tournament.eliminate([Elimination("A", by="C")])

    assert tournament.places() == {"C": 1, "A": 2, "B": 3}
    assert (tournament.entries.total(), tournament.knockouts()["C"]) == (4, 2)


def test_a_late_entry_moves_those_already_out_down():
    tournament = started("ABC")
    tournament.eliminate([Elimination("A")])
    tournament.enter("D")

    assert tournament.places()["A"] == 4


def test_a_rebuy_is_no_new_entry():
    tournament = started("AB")
    tournament.eliminate([Elimination("A")])
    tournament.rebuy("A")

    assert (tournament.remaining, tournament.entries.total()) == (["A", "B"], 2)


@pytest.mark.parametrize(
    ("eliminations", "code"),
    [
        ([Elimination("A")], "not_in"),
        ([Elimination("Z")], "not_in"),
        ([Elimination("B", by="A")], "not_in"),
        ([Elimination("B", by="B")], "own_knockout"),
        ([Elimination("B"), Elimination("B")], "listed_twice"),
        ([Elimination("B", stack=5), Elimination("C")], "stack_missing"),
        ([Elimination(player) for player in "BCD"], "nobody_left"),
    ],
)
def test_an_impossible_elimination_changes_nothing(eliminations, code):
    tournament = started("ABCD")
    tournament.eliminate([Elimination("A")])

    with pytest.raises(LeagueError) as refusal:
        tournament.eliminate(eliminations)

    assert (refusal.value.code, tournament.remaining) == (code, ["B", "C", "D"])


def test_only_someone_who_has_not_played_can_be_taken_off_the_list():
    tournament = started("ABC")
    tournament.eliminate([Elimination("A", by="B")])
    tournament.withdraw("C")

    with pytest.raises(LeagueError, match="B has played"):
        tournament.withdraw("B")
    assert tournament.places() == {"B": 1, "A": 2}


def test_the_field_is_at_least_as_large_as_its_places_show():
    assert field_size([1, 7, 7], None, None) == (8, 8)
    with pytest.raises(LeagueError, match="2 players tie for 2nd, so the next place is 4th"):
        field_size([1, 2, 2, 3], None, None)
    with pytest.raises(LeagueError, match="only 2 players"):
        field_size([3], 2, None)


def test_ordinals():
    assert list(map(ordinal, [1, 2, 3, 11, 13, 21, 112])) == (
        ["1st", "2nd", "3rd", "11th", "13th", "21st", "112th"]
    )


def test_the_booklets_starting_chips_come_to_625():  # B7
    assert count_chips({"red": 20, "Blue": 15, "green": 15}, BOOKLET_CHIPS) == 62500
    with pytest.raises(LeagueError, match="no 'pink' chips"):
        count_chips({"pink": 1}, BOOKLET_CHIPS)


def test_a_short_count_is_named():
    game = CashGame()
    for player, cashed in (("A", 90000), ("B", 31500)):
        game.buy_in(player, 62500)
        game.cash_out(player, cashed)

    assert describe_gap(game.gap) == "The count is 35 short."
    assert describe_gap(248550) == "The count is 2,485.50 over."


def test_a_recount_replaces_but_a_second_sitting_adds():
    game = CashGame()
    game.buy_in("A", 100)
    game.cash_out("A", 999)
    game.cash_out("A", 150)
    game.buy_in("A", 100)
    game.cash_out("A", 70)

    assert (game.bought["A"], game.cashed("A")) == (200, 220)


def test_big_blinds_round_half_away_from_zero():
    assert (in_big_blinds(-2500, 1000), in_big_blinds(-1, 200)) == (-250, -1)
