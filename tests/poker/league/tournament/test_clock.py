from itertools import accumulate
from random import Random

import pytest

from poker.league.scoring.errors import LeagueError
from poker.league.tournament.clock import after_edit, level_to_deal, operate, read_clock, stop
from poker.league.tournament.structure import Level

LEVELS = [
    Level(600, 5, 10),
    Level(600, 10, 20),
    Level(300, is_break=True),
    Level(600, 25, 50),
]


def operated(*actions, levels=LEVELS):
    """Each action is its name and its time in seconds."""
    log = []
    for action, at in actions:
        log.append(operate(levels, log, action, at * 1000))
    return log


def shown(log, at, levels=LEVELS):
    reading = read_clock(levels, log, round(at * 1000))
    return reading.state, reading.level, reading.seconds_left


def test_a_clock_that_was_never_started_shows_the_whole_first_level():
    assert shown([], 9999) == ("stopped", 1, 600)


@pytest.mark.parametrize(
    ("at", "level", "left"),
    [(0, 1, 600), (599.999, 1, 1), (600, 2, 600), (1200, 3, 300), (1500, 4, 600), (10**7, 4, 0)],
)
def test_levels_follow_one_another_and_the_last_never_ends(at, level, left):
    assert shown(operated(("start", 0)), at) == ("running", level, left)


def test_the_next_break_is_counted_down_until_it_begins():
    log = operated(("start", 0))

    assert [read_clock(LEVELS, log, at).seconds_to_break for at in (100_000, 1_200_000)] == [
        1100,
        None,
    ]


def test_skipping_and_going_back_begin_a_level_afresh_and_keep_a_pause():
    log = operated(("start", 0), ("pause", 100), ("next", 150), ("next", 151), ("previous", 152))

    assert shown(log, 5000) == ("paused", 2, 600)


def test_going_back_from_the_first_level_begins_it_again():
    assert shown(operated(("start", 0), ("previous", 100)), 101) == ("running", 1, 599)


def test_minutes_are_added_to_this_level_alone():
    log = operated(("start", 0), ("add_minute", 10), ("add_minute", 10), ("take_minute", 20))

    assert [shown(log, 20), shown(log, 660)] == [("running", 1, 640), ("running", 2, 600)]


def test_a_minute_added_to_an_overdue_last_level_is_a_whole_minute():
    assert shown(operated(("start", 0), ("add_minute", 9000)), 9000) == ("running", 4, 60)


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        ([("start", 0), ("start", 1)], "clock_running"),
        ([("pause", 0)], "clock_not_running"),
        ([("start", 0), ("next", 1500)], "last_level"),
        ([("start", 0), ("take_minute", 540)], "no_minute_left"),
    ],
)
def test_what_cannot_be_done_is_refused(actions, code):
    with pytest.raises(LeagueError) as refusal:
        operated(*actions)

    assert refusal.value.code == code


def test_a_server_whose_time_was_set_back_gains_no_time():
    assert shown(operated(("start", 100), ("pause", 40)), 50) == ("paused", 1, 600)


def test_a_stopped_clock_goes_on_from_where_it_was():
    log = operated(("start", 0))
    log.append(stop(LEVELS, log, 700_000))
    stopped = shown(log, 5000)
    log.append(operate(LEVELS, log, "start", 6_000_000))

    assert [stopped, shown(log, 6010)] == [("stopped", 2, 500), ("running", 2, 490)]


@pytest.mark.parametrize(
    ("after", "level", "left"),
    [
        ([Level(60, 5, 10), *LEVELS[1:]], 2, 500),
        ([LEVELS[0], Level(900, 10, 20), *LEVELS[2:]], 2, 800),
        ([LEVELS[0], Level(30, 10, 20), *LEVELS[2:]], 3, 300),
        ([LEVELS[0], Level(600, 15, 30), *LEVELS[2:]], 2, 500),
        ([Level(600, 5, 5), *LEVELS], 3, 500),
        (LEVELS[1:], 1, 500),
        (LEVELS[:1], 1, 500),
    ],
)
def test_the_clock_keeps_its_place_when_the_levels_are_edited(after, level, left):
    log = operated(("start", 0))
    log.append(after_edit(LEVELS, after, log, 700_000))

    assert shown(log, 700, after) == ("running", level, left)


def test_a_hand_dealt_in_a_break_has_the_next_blinds():  # R38
    assert [level_to_deal(LEVELS, row).big_blind for row in (2, 3)] == [20, 50]


@pytest.mark.parametrize("seed", range(20))
def test_the_level_depends_only_on_the_time_played_however_it_was_paused_and_asked(seed):
    random = Random(seed)
    levels = [Level(random.randint(1, 9), 5, 10) for _ in range(random.randint(1, 30))]
    ends = list(accumulate(level.seconds * 1000 for level in levels))
    log, now, played, is_running = [], 0, 0, False

    for _ in range(200):
        passed = random.choice([0, 1, 999, 1000, random.randrange(3000)])
        now, played = now + passed, played + passed * is_running
        if random.random() < 0.4:
            log.append(operate(levels, log, "pause" if is_running else "resume", now))
            is_running = not is_running

        level = min(sum(end <= played for end in ends) + 1, len(levels))
        assert read_clock(levels, log, now)[1:3] == (level, max(ends[level - 1] - played, 0))
