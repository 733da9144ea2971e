"""The header that names what a request had and its route does not know."""

import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest

from api import docs
from api.ignored import HEADER, MAX_HEADER_LENGTH
from tests.api.document.world import CLUB, V1
from tests.api.leagues.league import League, sheet_file
from tests.api.tables.tables import answer
from tests.club.hands.histories import steal


def test_a_misspelt_field_works_as_before_and_is_named(manager_api):
    made = manager_api.post(f"{CLUB}/invites?rol=x", {"player": "Eva", "role": "member"})

    assert answer(made, 201)["player_id"] is None
    assert made[HEADER] == "rol, player"
    assert HEADER not in manager_api.post(f"{CLUB}/invites", {"role": "member"})


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("hands?player=Mara&import=&limit=5&page=2&min_pot=3", "page"),
        ("stats?sort=net&since=2026-01-01&cards=AA", "cards"),
        ("hands/export?as=seats&format=csv", "format"),
        ("players?limit=0&Limit=5", "Limit"),
        ("changes?type=event.finished&type=hand.settled&limit=5&limit=5", "type"),
    ],
)
def test_filters_and_paging_are_known(manager, manager_api, path, named):
    manager.club.players.get_or_create(name="Mara")

    assert manager_api.get(f"{CLUB}/{path}")[HEADER] == named


def test_nested_fields_have_their_paths_and_a_maps_keys_are_not_fields(manager_api):
    level = {"small_blind": 5, "big_blind": 10, "seconds": 60}
    setup = {
        "levels": [level, *[level | {"blind": 1}] * 2],
        "prizes": {"bounty": 0, "pay": {"a": 1}},
    }
    league = League(manager_api)
    cash = league.start(kind="cash")
    cash.step("buy_in", "Eva", amount=100)
    step = {"type": "cash_out", "players": ["Eva"], "chips": {"red": 3}}

    assert manager_api.post(f"{CLUB}/events", setup)[HEADER] == "levels.1.blind, prizes.pay"
    assert HEADER not in manager_api.post(f"{cash.url}/steps", step)


def test_a_refusal_names_the_field_that_was_meant_for_the_missing_one(manager_api):
    refused = manager_api.post(f"{CLUB}/players", {"name": "Eva"})

    assert (answer(refused, 400)["field"], refused[HEADER]) == ("names", "name")


def test_an_uploads_other_parts_are_named(manager_api):
    parts = {"file": sheet_file(steal(1)), "files": sheet_file(steal(2)), "hero": "Ann"}

    assert manager_api.post(f"{CLUB}/imports", parts, format="multipart")[HEADER] == "hero, files"


def test_a_route_with_no_body_names_all_that_it_got_and_still_minds_nothing(manager_api):
    url = f"{CLUB}/join-link"

    assert manager_api.post(url, {"days": 3})[HEADER] == "days"
    for kind in ("application/json", "text/plain"):
        assert manager_api.post(url, "{", content_type=kind).status_code == 200


def test_a_replayed_answer_names_them_again(manager_api):
    def send():
        return manager_api.post(f"{CLUB}/invites", {"x": 1}, headers={"Idempotency-Key": "a"})

    assert send()[HEADER] == send()[HEADER] == "x"


def test_any_name_stays_text_and_the_header_is_bounded(manager_api):
    odd = ["a\r\nSet-Cookie: b", "one, two", "žluť 😀", "+1 more"]

    header = manager_api.patch(f"{V1}/me", dict.fromkeys([*odd, "", "x" * 500], 1))[HEADER]
    many = manager_api.patch(f"{V1}/me", {f"{n}{'😀' * 9}": 1 for n in range(5000)})[HEADER]

    assert header.isascii()
    assert header.isprintable()
    assert [unquote(name) for name in header.split(", ")] == [*odd, '""', "x" * 80]
    *names, rest = many.split(", ")
    assert len(many) <= MAX_HEADER_LENGTH
    assert rest == f"+{5000 - len(names)} more"


def test_routes_are_described_by_one_thread_at_a_time(monkeypatch):
    """The first requests to a new server come together, and the generator is not thread-safe."""
    inside, together = [], []

    def get_schema(self, public):
        inside.append(self)
        time.sleep(0.01)
        together.append(len(inside))
        inside.remove(self)

    monkeypatch.setattr(docs.SchemaGenerator, "get_schema", get_schema)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(docs.describe, [[]] * 4))

    assert together == [1] * 4
