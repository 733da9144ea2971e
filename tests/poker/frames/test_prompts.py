import pytest

from poker.engine.actions import WIN, Action
from poker.engine.amounts import chips
from poker.frames import prompt
from tests.poker.play import record


def asked(*actions, **table):
    return prompt(record(*actions, **table))


def test_a_round_lists_who_is_to_act_with_what_passing_means():
    choices = asked("p3 cc")["choices"]

    assert [(c["seat"], c["legal"], c["call"], c["passes"]) for c in choices] == [
        (1, ["fold", "call", "raise"], 5, "fold"),
        (2, ["fold", "check", "raise"], 0, "check"),
    ]
    assert choices[0]["sizes"] == {"minimum": 20, "half_pot": 25, "pot": 40, "all_in": 500}


def test_a_board_is_offered_only_if_passing_leads_to_one():
    assert asked("p3 cc")["board"] == {"name": "Flop", "cards": 3}
    assert asked("p3 cbr 30")["board"] is None
    assert asked("p3 cc, p1 f, p2 cc, d db AhKh2c")["board"] == {"name": "Turn", "cards": 1}


def test_the_last_aggressor_is_asked_to_show_first():
    river = "p3 cc, p1 f, p2 cc, d db AhKh2c, p2 cc, p3 cc, d db 3s, p2 cc, p3 cc, d db 9d"
    showdown = asked(river, "p2 cc, p3 cbr 20, p2 cc")

    assert showdown["stage"] == "showdown"
    assert [(c["seat"], c["legal"]) for c in showdown["choices"]] == [
        (3, ["show", "muck"]),
        (2, ["show", "muck"]),
    ]


def test_winners_are_asked_for_pot_by_pot():
    unseen = "p3 cbr 50, p1 cbr 500, p2 cc, d db AhKh2c, d db 3s, d db 9d"
    shows = "p1 sm ????, p2 sm ????, p3 sm ????"
    main = asked(unseen, shows, stacks=(500, 500, 50))
    side = asked(unseen, shows, Action(WIN, 3), stacks=(500, 500, 50))

    assert ([c["seat"] for c in main["choices"]], main["place"]) == ([1, 2, 3], 0)
    assert ([c["seat"] for c in side["choices"]], side["place"]) == ([1, 2], 1)


def test_a_finished_hand_asks_nothing():
    assert asked("p3 f, p1 f") is None


@pytest.mark.parametrize(
    ("table", "label"),
    [
        ({}, "All-in"),
        ({"betting": "pot-limit"}, "Max"),
        ({"betting": "pot-limit", "stacks": (500, 500, 35)}, "All-in"),
        ({"betting": "pot-limit", "stacks": (500, 500, 36)}, "Max"),
        ({"cap": chips(100)}, "Max"),
        ({"stacks": (500, 500, 10)}, "All-in"),
    ],
)
def test_the_largest_size_is_called_max_where_it_leaves_chips_behind(table, label):
    assert asked(**table)["choices"][0]["all_in_label"] == label
