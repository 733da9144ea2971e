"""Two phones that write to one event at the same moment, on a running server."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

pytestmark = [pytest.mark.postgresql, pytest.mark.usefixtures("postgresql_url")]
ROUNDS = 8


def race(club, requests, sent_as="json"):
    together = Barrier(len(requests))

    def send(path, content):
        with club.site.api(club.token) as phone:
            together.wait(30)
            return phone.post(path, **{sent_as: content})

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, *zip(*requests, strict=True)))


def start(club, kind, step):
    made = club.api.post(f"/clubs/{club.slug}/events", json={"kind": kind, "buy_in": 100}).json()
    path = f"/events/{made['id']}"
    event = club.api.post(f"{path}/steps", json={"type": step, "players": ["Eva", "Jan", "Ida"]})
    return path, {"number": event.json()["next_number"]}


@pytest.mark.parametrize(
    ("kind", "step", "ending"), [("cash", "buy_in", {}), ("tournament", "check_in", {"tie": True})]
)
def test_of_a_late_player_and_the_end_only_one_is_taken(live_club, kind, step, ending):
    for _ in range(ROUNDS):
        path, seen = start(live_club, kind, step)
        late = {"type": step, "players": ["Ota"]}

        answers = race(
            live_club, [(f"{path}/steps", late | seen), (f"{path}/finish", ending | seen)]
        )

        event = live_club.api.get(path).json()
        outcome = [each.status_code for each in answers], event["status"], event["players"]
        assert outcome in (([201, 409], "running", 4), ([409, 200], "finished", 3))


def test_of_two_corrections_from_one_state_only_one_is_taken(live_club):
    for _ in range(ROUNDS):
        path, _ = start(live_club, "tournament", "check_in")
        order = [{"player": name} for name in ("Eva", "Jan", "Ida")]
        number = live_club.api.post(f"{path}/finish", json={"results": order}).json()["next_number"]
        swaps = [{"swap": [1, other], "reason": "Misheard", "number": number} for other in (2, 3)]

        answers = race(live_club, [(f"{path}/corrections", swap) for swap in swaps])

        assert sorted(each.status_code for each in answers) == [201, 409]


def test_a_sheet_sent_from_two_phones_counts_once(live_club):
    season = live_club.api.post(f"/clubs/{live_club.slug}/seasons", json={"name": "Spring"}).json()
    path, sheet = f"/seasons/{season['id']}/results", "date,player,place\n2026-03-04,Eva,1"

    answers = race(live_club, [(path, {"file": ("spring.csv", sheet)})] * 2, sent_as="files")

    assert sorted(each.json()["counts"]["new"] for each in answers) == [0, 1]
