from collections import Counter
from random import Random

import pytest

from poker.league.scoring import steps
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.seating import DueMove
from poker.league.scoring.steps import CHECK_IN, OUT, REBUY, Step
from poker.league.tournament import directing
from poker.league.tournament.seat_changes import seat_changes
from poker.league.tournament.structure import Level, Purchase, Structure
from tests.poker.league.tournament.evenings import Evening


@pytest.mark.parametrize(
    ("players", "counts"), [(2, [2]), (9, [9]), (10, [5, 5]), (19, [6, 6, 7]), (27, [9, 9, 9])]
)
def test_the_draw_uses_the_fewest_tables_evenly(players, counts):  # R36
    assert sorted(Evening(players).counts().values()) == counts


def test_a_player_can_draw_any_seat_about_as_often():  # R36
    drawn = Counter(Evening(5, 3, seed).game.seating.seats["p0"] for seed in range(1200))

    assert len(drawn) == 6
    assert min(drawn.values()) > 160


def test_a_move_is_due_once_two_tables_differ_by_two():  # R28
    evening = Evening(18)
    evening.note(OUT, evening.at(2)[:1])
    after_one = evening.game.seating.due_moves()
    evening.note(OUT, evening.at(2)[:1])

    assert (after_one, evening.game.seating.due_moves()) == ([], [DueMove(1, 2)])


def test_the_highest_table_breaks_as_soon_as_the_rest_have_room():  # R37
    evening = Evening(19)
    breaking = set(evening.at(3))

    step = evening.note(OUT, evening.at(1)[:1])

    assert evening.counts() == {1: 9, 2: 9}
    assert {seated.player for seated in step.seats} == breaking
    assert list(seat_changes(evening.log))[-1][:3] == (2, "broken_table", [3])


def test_the_final_table_is_drawn_afresh():  # R37
    evening = Evening(10)

    step = evening.note(OUT, ["p0"])

    assert (evening.counts(), len(step.seats)) == ({1: 9}, 9)
    assert list(seat_changes(evening.log))[-1].cause == "final_table"


def test_the_director_may_keep_the_tables_and_break_another():
    evening = Evening(19)
    evening.note(OUT, ["p0"], keep_tables=True)
    kept = len(evening.counts())

    evening.add(directing.break_step(evening.game, 1, evening.random))

    assert (kept, evening.counts()) == (3, {2: 9, 3: 9})


def test_late_entries_to_full_tables_open_a_new_one_together():  # R36
    evening = Evening(17)

    evening.note(CHECK_IN, ["a", "b", "c", "d"])

    assert sorted(evening.at(3)) == ["a", "b", "c", "d"]
    assert len(evening.game.seating.due_moves()) == 3


def test_a_player_who_rebuys_keeps_their_seat():
    evening = Evening(14)
    seats = dict(evening.game.seating.seats)

    evening.note(OUT, ["p3"])
    evening.note(REBUY, ["p3"])

    assert evening.game.seating.seats == seats


def test_two_players_swap_seats():
    evening = Evening(18)
    one, other = evening.at(1)[0], evening.at(2)[4]

    evening.add(directing.swap_step(evening.game, [one, other]))

    assert (evening.at(1)[0], evening.at(2)[4]) == (other, one)


@pytest.mark.parametrize(
    ("table", "seat", "code"),
    [
        (2, 1, "seat_taken"),
        (2, 10, "no_such_seat"),
        (2, None, "table_full"),
        (3, None, "no_such_table"),
        (1, None, "already_there"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(table, seat, code):
    evening = Evening(18)
    seats = dict(evening.game.seating.seats)

    with pytest.raises(LeagueError) as refusal:
        evening.move(evening.at(1)[0], table, seat)

    assert (refusal.value.code, evening.game.seating.seats) == (code, seats)


def test_a_log_keeps_its_seats_when_it_is_checked_again():
    evening = Evening(30, 6)
    while len(evening.game.remaining) > 5:
        evening.random_step()

    again = steps.play_tournament(steps.possible(evening.log))

    assert again.seating.seats == evening.game.seating.seats


def test_seats_that_no_longer_follow_are_dropped_with_a_corrected_knockout():
    evening = Evening(9)
    evening.note(OUT, ["p0"])
    evening.note(CHECK_IN, ["late"])
    del evening.log[2]

    again = steps.play_tournament(steps.possible(evening.log))

    assert again.is_in("late")
    assert sorted(again.seating.seats) == [f"p{number}" for number in range(9)]


STRUCTURE = Structure(
    levels=[Level(60, 5, 10), Level(60, is_break=True), Level(60, 10, 20)],
    entries_close_after=1,
    max_rebuys=1,
    max_re_entries=0,
    add_on=Purchase(100, 10),
)


@pytest.mark.parametrize(
    ("kind", "player", "level", "message"),
    [
        (CHECK_IN, "late", 2, "Entries and rebuys closed after level 1."),
        (REBUY, "p2", 2, "Entries and rebuys closed after level 1."),
        (CHECK_IN, "p0", 1, "This tournament allows no re-entries."),
        (REBUY, "p1", 1, "This tournament allows 1 rebuy each."),
        (steps.ADD_ON, "p1", 3, "The time for add-ons is over."),
    ],
)
def test_the_structure_limits_entries_unless_it_is_overruled(kind, player, level, message):
    evening = Evening(4)
    evening.note(OUT, ["p0"])
    evening.note(REBUY, ["p1"])
    directing.check_allowed(evening.game, Step(kind, [player]), STRUCTURE, level, overrule=True)

    with pytest.raises(LeagueError) as refusal:
        directing.check_allowed(evening.game, Step(kind, [player]), STRUCTURE, level)

    assert refusal.value.message == message


def fewest_moves(counts):
    """The players above their table's fair share, where the fullest tables get the odd ones."""
    each, odd = divmod(sum(counts), len(counts))
    fullest_first = sorted(counts, reverse=True)
    return sum(max(count - each - (at < odd), 0) for at, count in enumerate(fullest_first))


@pytest.mark.parametrize("seed", range(30))
def test_everyone_has_one_seat_at_balanced_tables_and_no_move_is_needless(seed):  # R28, R36, R37
    random = Random(seed)
    size = random.randint(2, 10)
    evening = Evening([2, 200][seed] if seed < 2 else random.randint(2, 200), size, seed)
    game = evening.game

    while len(game.remaining) > 1:
        before = dict(game.seating.seats)
        evening.random_step()

        seats, counts = game.seating.seats, evening.counts()
        assert sorted(seats) == sorted(game.remaining)
        assert len({seated[1:] for seated in seats.values()}) == len(seats)
        assert len(counts) == -(-len(seats) // size)
        moved = [was for player, was in before.items() if seats.get(player, was) != was]
        assert len(counts) == 1 or not any(was.table in counts for was in moved)
        due = game.seating.due_moves()
        assert len(due) == fewest_moves(counts.values())
        if random.random() < 0.8:  # a director is sometimes a knockout behind
            for move in due:
                evening.move(random.choice(evening.at(move.from_table)), move.to_table)
            assert max(evening.counts().values()) - min(evening.counts().values()) <= 1

    assert steps.play_tournament(evening.log).seating.seats == game.seating.seats
