from poker.engine.variants import OMAHA, TEXAS_HOLDEM
from poker.table.rotation import Change, Game, Progress, Step, after_deal, next_change

HOLDEM, PLO = Game(TEXAS_HOLDEM, "no-limit"), Game(OMAHA, "pot-limit")


def steps_played(steps, players):
    progress, played = Progress(), []
    for count in players:
        played.append(progress.step)
        progress = after_deal(steps, progress, count)
    return played


def test_each_orbit_is_as_long_as_its_first_hand_has_players():  # R35
    steps = [Step(HOLDEM, orbits=2), Step(PLO, hands=1)]

    assert steps_played(steps, [2, 9, 3, 2, 2, 9, 2]) == [0, 0, 0, 0, 0, 1, 0]


def test_the_next_change_passes_over_steps_of_the_same_game():
    steps = [Step(HOLDEM, hands=4), Step(PLO, hands=1), Step(HOLDEM, orbits=2)]
    begun = after_deal(steps, Progress(2), 6)

    assert next_change(steps, begun) == Change(PLO, after_hands=5 + 4, after_orbits=1)
    assert next_change([steps[0], steps[2]], Progress()) is None
