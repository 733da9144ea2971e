"""The short form of `python -m benchmarks.bots`."""

from harness.example_bots import play_and_check, second_opinion
from tests.api.tables.tables import Table


def test_six_example_bots_play_and_pokerkit_agrees(live_club):
    outcome = play_and_check(live_club, 8)

    assert outcome.faults == []
    assert outcome.pokerkit.total() == 8


def test_the_second_opinion_excuses_an_odd_chip_and_nothing_more(
    manager_api, stack_deck, run_tasks
):
    stack_deck("2c3d 2d3h 2h3c", "AsKsQsJsTs")
    table = Table(manager_api)
    table.deal(button=1)
    table.play("call, fold")
    table.check_down()
    run_tasks()
    hand, phh = table.read(), manager_api.get(f"{table.hand_url}/export?as=phh").text

    assert second_opinion(hand, phh, chip=5) == "odd chip (R17)"
    hand["seats"][0]["stack"] -= 5
    hand["seats"][2]["stack"] += 5
    assert second_opinion(hand, phh, chip=5) is None


def test_each_pot_has_its_own_odd_chips_where_pokerkit_joins_them(
    manager_api, stack_deck, run_tasks
):
    table = Table(manager_api, [10, 500, 500, 500, 500])
    stack_deck("Ac2d Ad2h Ah2s 3h4s 3c4d", "KsKd9c8h6s")
    table.deal(button=1)
    table.play("call, call, call, call, check, bet 10, call, call, call")
    table.check_down()
    run_tasks()
    hand, phh = table.read(), manager_api.get(f"{table.hand_url}/export?as=phh").text

    assert table.stacks == {1: 0, 2: 515, 3: 510, 4: 505, 5: 480}
    assert second_opinion(hand, phh, chip=5) == "odd chip (R17)"
