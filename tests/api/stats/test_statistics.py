import pytest

from club.common.caller import Caller
from club.members.services.merges import merge_players
from club.stats.tasks import sweep_all_ins
from tests.api.leagues.league import League
from tests.api.tables.tables import answer
from tests.club.hands.store import store
from tests.club.stats.games import BAD_BEAT, CBET, SHORT, SHOWDOWN, STEAL, WALK, hand

CLUB = "/api/v1/clubs/riverside"


@pytest.fixture
def hands(manager):
    """p3, on the button, wins 15 and 35 unshown, and 35 with nines against p2's aces."""
    return store(
        manager,
        hand(STEAL, on="2025-02-28", cards="???? ???? AsKs"),
        hand(CBET),
        hand(SHOWDOWN),
        hand(WALK),
    )


@pytest.fixture
def read(club, manager_api):
    def read(name, part="", api=manager_api, **query):
        player = club.players.get(name=name)
        return answer(api.get(f"/api/v1/players/{player.pk}/stats{part}", query))

    return read


def column(rows, field, key="player"):
    return {row[key]: row[field] for row in rows}


def test_a_rate_has_its_count_and_chances_and_no_value_without_a_chance(hands, manager_api):
    best = answer(manager_api.get(f"{CLUB}/stats"))["results"][0]

    assert best.items() >= {"player": "p3", "kind": "cash", "hands": 4, "net": 85}.items()
    assert (best["vpip"], best["three_bet"]) == (
        {"count": 3, "chances": 4},
        {"count": 0, "chances": 0},
    )
    assert (best["values"]["vpip"], best["values"]["three_bet"]) == (0.75, None)
    assert (best["showdown_net"], best["non_showdown_net"], best["bb_per_100"]) == (35, 50, 212.5)


def test_the_club_table_sorts_either_way_with_blanks_last(hands, manager_api):
    def order(sort):
        rows = answer(manager_api.get(f"{CLUB}/stats", {"sort": sort}))["results"]
        return " ".join(row["player"] for row in rows)

    assert [order(sort) for sort in ("", "net", "-player", "wsd", "-wsd")] == [
        *("p3 p1 p2", "p2 p1 p3", "p3 p2 p1", "p2 p3 p1", "p3 p2 p1")
    ]
    assert answer(manager_api.get(f"{CLUB}/stats?sort=luck"), 400)["field"] == "sort"


def test_a_season_counts_the_nights_between_its_first_and_last(hands, manager_api, outsider_api):
    def get(season):
        return manager_api.get(f"{CLUB}/stats", {"season": season.id})

    league = League(manager_api)
    assert answer(get(league))["results"] == []

    for day in ("2025-03-01", "2025-03-14"):
        league.night(day, "p1 p2")
    assert column(answer(get(league))["results"], "hands") == {"p1": 3, "p2": 3, "p3": 3}
    assert answer(get(League(outsider_api, "hilltop")), 400)["field"] == "season"


def test_a_profile_explains_each_statistic_and_opens_to_its_hands(hands, read, manager_api):
    League(manager_api).night("2025-03-14", "p1 p3")
    profile = read("p3", since="2025-03-01")

    cbet = next(each for each in profile["statistics"] if each["key"] == "cbet")
    behind = answer(manager_api.get(cbet["hands_url"]))["results"]
    assert [each["id"] for each in behind] == [str(each.public_id) for each in hands[2:0:-1]]
    assert cbet["interval"] == [0.0945, 0.9055]
    assert column(profile["positions"], "net", "position") == {"button": 70}
    assert column(profile["league"], "rank", "season") == {"Spring": 2}


def test_a_profile_is_of_the_most_played_game_unless_another_is_named(hands, read, manager):
    store(manager, hand(STEAL, tournament=True))

    assert [game["kind"] for game in read("p3")["games"]] == ["cash", "tournament"]
    assert [read("p3", **q)["net"] for q in ({}, {"kind": "tournament"}, {"currency": "EUR"})] == [
        *(85, 15, 0)
    ]


@pytest.mark.parametrize(
    ("limits", "step", "nets"),
    [
        ({}, "hand", [15, 50, 85, 85, 100]),
        ({"FEW_HANDS": 4}, "night", [15, 85, 100]),
        ({"FEW_HANDS": 4, "_FEW_MONTHS": 1}, "month", [15, 100]),
    ],
)
def test_the_graph_takes_longer_steps_as_it_grows(
    hands, read, manager, monkeypatch, limits, step, nets
):
    store(manager, hand(STEAL, on="2025-03-20"))
    for name, limit in limits.items():
        monkeypatch.setattr(f"club.stats.selectors.profiles.{name}", limit)

    graph = read("p3", "/graph")

    assert (graph["step"], [point["net"] for point in graph["points"]]) == (step, nets)


def test_the_grid_counts_only_cards_that_the_caller_may_see(hands, read, member_api):
    def grid(**who):
        cells = read("p3", "/starting-hands", **who)["results"]
        assert len(cells) == 169
        return [tuple(cell.values()) for cell in cells if cell["hands"]]

    assert grid() == [("AKs", 1, 1, 15), ("99", 1, 1, 35)]
    assert grid(api=member_api) == [("99", 1, 1, 35)]


def test_what_is_won_from_opponents_adds_up_to_the_net(hands, read):
    rows = read("p2", "/opponents")["results"]

    assert [(row["player"], row["won"], row["lost"]) for row in rows] == [
        ("p1", 5, 0),
        ("p3", 0, 70),
    ]
    assert sum(row["net"] for row in rows) == read("p2")["net"]


def test_a_player_merged_from_two_seats_is_not_their_own_opponent(club, hands, read, manager):
    p1, p2 = (club.players.get(name=name) for name in ("p1", "p2"))
    p1.merged_into = p2
    p1.save()

    assert column(read("p2", "/opponents")["results"], "net") == {"p3": -85}


def test_a_merged_players_id_gives_the_one_they_became(club, hands, read, manager):
    store(manager, hand(STEAL, names=["p1", "p2", "Eva"]))
    p3, eva = (club.players.get(name=name) for name in ("p3", "Eva"))
    merge_players(Caller(user=manager.user), player=p3, into=eva)

    assert read("p3") == read("Eva")
    assert column(read("p1", "/opponents")["results"], "lost") == {"p2": 5, "Eva": 20}


def test_the_biggest_pots_come_first_and_the_latest_of_equals(hands, read):
    pots = read("p2", "/pots")

    assert {result: [each["id"] for each in own] for result, own in pots.items()} == {
        "won": [str(hands[3].public_id)],
        "lost": [str(each.public_id) for each in hands[2::-1]],
    }


def test_all_ins_count_with_their_net_until_their_own_task_has_run(manager, read, run_tasks):
    store(manager, hand(BAD_BEAT, stacks=SHORT))
    assert (read("p3")["adjusting"], read("p3")["all_in_adjusted"]) == (True, -50)

    sweep_all_ins(False)
    run_tasks()

    assert not read("p3")["adjusting"]
    assert [read(name)["all_in_adjusted"] for name in ("p3", "p1", "p2")] == [85.71, 92.86, -178.57]
