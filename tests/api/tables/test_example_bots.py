"""The short form of `python -m benchmarks.bots`."""

from benchmarks.example_bots import play_and_check, second_opinion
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
