import pytest

from tests.api.tables.tables import Table, answer, refusal
from tests.club.hands.store import store
from tests.poker.frames.hands import as_stored, named
from tests.poker.play import record
from tests.support.cast import api_as

RIVER_FOLD = (
    "p2 cc, p1 cc, d db Ah9h4c, p1 cc, p2 cc, d db 2s, p1 cc, p2 cc, d db 7d, p1 cbr 20, p2 f"
)


@pytest.fixture
def url(member):
    """A hand with no showdown, uploaded by Mel, who held the jacks."""
    told = record(RIVER_FOLD, stacks=(500, 500), cards="QcQd JcJd")
    [hand] = store(member, named(as_stored(told, 2), "Eva", "Mel"))
    return f"/api/v1/hands/{hand.public_id}"


def share(api, url, **choices):
    return f"/api/v1/shared/{answer(api.post(f'{url}/links', choices), 201)['token']}"


def cards_in(replay):
    return {c for frame in replay["frames"] for seat in frame["seats"] for c in seat["cards"] or ()}


def test_a_replay_has_the_callers_cards_only(url, member_api, manager_api):
    assert cards_in(answer(member_api.get(f"{url}/replay"))) == {"Jc", "Jd"}
    assert cards_in(answer(manager_api.get(f"{url}/replay?cards=all&seat=2"))) == set()


def test_outsiders_can_neither_replay_nor_share(url, outsider_api, anonymous_api):
    assert outsider_api.get(f"{url}/replay").status_code == 404
    assert anonymous_api.get(f"{url}/replay").status_code == 404
    assert outsider_api.post(f"{url}/links", {}).status_code == 404


def test_a_link_has_the_sharers_cards_only_if_they_say_so(url, member_api, manager_api):
    def seen(link, api):
        return cards_in(answer(api.get(f"{link}/replay?cards=all")))

    assert seen(share(member_api, url), api_as()) == set()
    assert seen(share(member_api, url), member_api) == set()
    assert seen(share(member_api, url, with_cards=True), api_as()) == {"Jc", "Jd"}
    assert seen(share(manager_api, url, with_cards=True), api_as()) == set()


def test_a_link_can_mask_names(url, member_api):
    response = api_as().get(f"{share(member_api, url, mask_names=True)}/replay")

    assert answer(response)["frames"][-1]["text"] == "Player 1 wins 20."
    assert not any(name in response.text for name in ("Eva", "Mel"))


def test_members_list_only_their_own_links(url, member_api, manager_api):
    made = answer(member_api.post(f"{url}/links", {"step": 3}), 201)

    assert made["url"] == f"http://testserver/s/{made['token']}"
    assert answer(member_api.get(f"{url}/links"))["results"] == [made]
    assert answer(manager_api.get(f"{url}/links"))["results"] == []


def test_its_maker_or_a_manager_revokes_a_link(url, member_api, scorekeeper_api, manager_api):
    for api in (member_api, manager_api):
        link = share(member_api, url)
        assert scorekeeper_api.delete(link).status_code == 403
        assert api.delete(link).status_code == 204
        assert api_as().get(f"{link}/replay").status_code == 404


@pytest.mark.parametrize("body", [{"step": -1}, {"step": 10**12}, {"mask_names": "perhaps"}])
def test_a_bad_choice_is_refused_by_name(url, member_api, body):
    assert answer(member_api.post(f"{url}/links", body), 400)["field"] in body


def test_a_hand_in_play_cannot_be_shared(manager_api):
    table = Table(manager_api)
    table.deal()
    assert refusal(manager_api.post(f"{table.hand_url}/links", {})) == (409, "hand_in_play")
