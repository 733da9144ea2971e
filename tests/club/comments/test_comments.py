"""Members comment on hands, star and tag them, and search by those."""

import json
import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from club.comments import services
from club.comments.models import Comment
from club.comments.selectors import NEW_FOR
from club.common.caller import Caller
from club.common.rate_limits import RateLimit
from club.members.services.clubs import add_member, remove_member, update_club
from club.members.services.merges import merge_players
from club.members.services.players import move_member
from tests.api.tables.tables import Table, answer
from tests.club.comments.talk import HANDS, V1, Talk
from tests.club.hands.store import store
from tests.club.personal.test_takeout import unzipped
from tests.club.stats.games import CBET, SHOWDOWN, STEAL, hand
from tests.support.cast import api_as, pages_as


@pytest.fixture
def hands(manager):
    return store(manager, hand(SHOWDOWN, names=["Tom", "Eva", "Jan"]), hand(CBET), hand(STEAL))


@pytest.fixture
def mel(member, hands):
    return Talk(member, hands[0])


@pytest.fixture
def mara(manager, hands):
    return Talk(manager, hands[0])


def found(api, hands, query):
    ids = [str(each.public_id) for each in hands]
    return [ids.index(each["id"]) for each in answer(api.get(f"{HANDS}?{query}"))["results"]]


def test_a_comment_is_on_the_hand_or_on_a_step(mel, mara):
    mel.say("  Look   at this\r\n\r\n\r\n<b>one</b> \u202e")
    mara.say("A dry flop", step=4)
    mel.say("Dealt", step=0)

    assert mel.comments("text", "step", "author", "is_own", "may_change") == [
        ("Look at this\n\n<b>one</b>", None, "Mel", True, True),
        ("A dry flop", 4, "Mara", False, False),
        ("Dealt", 0, "Mel", True, True),
    ]
    assert mel.comments("step", query="reached=3") == [(None,), (0,)]


def test_a_bad_comment_is_refused_with_its_cause(mel, manager_api):
    assert mel.say("x", 400, step=16)["detail"] == "This hand's steps go from 0 to 15."
    for text in ("", " \u200b\n", "x" * 2001, "a\x07b", 7):
        assert mel.say(text, 400)["field"] == "text"
    playing = Table(manager_api).deal()["id"]
    refusal = answer(mel.api.post(f"{V1}/hands/{playing}/comments", {"text": "Fold!"}), 409)

    assert (refusal["code"], mel.comments()) == ("hand_in_play", [])


def test_authors_change_their_own_and_managers_any(mel, mara, scorekeeper_api, outsider_api):
    url, tag = f"{V1}/comments/{mel.say('Frist')['id']}", f"{V1}/tags/{mel.tag('Rude')['id']}"
    for api, status in ((scorekeeper_api, 403), (outsider_api, 404)):
        tried = api.patch(url, {"text": "Mine"}), api.delete(url), api.delete(tag)
        assert {each.status_code for each in tried} == {status}

    own = answer(mel.api.patch(url, {"text": "First"}))
    moderated = answer(mara.api.patch(url, {"text": "Second"}))
    assert (own["text"], own["is_moderated"], bool(own["edited_at"])) == ("First", False, True)
    assert (moderated["author"], moderated["is_moderated"]) == ("Mel", True)

    assert (mel.api.delete(url).status_code, mara.api.delete(tag).status_code) == (204, 204)
    assert mel.marks() == (0, 0, [])
    assert answer(mel.api.get(f"{V1}/clubs/riverside/tags"))["results"] == []


def test_each_limit_refuses(mel, member, hands, monkeypatch):
    for limit, most in (("COMMENTS_ON_A_HAND", 1), ("TAGS_ON_A_HAND", 1), ("TAGS_IN_A_CLUB", 1)):
        monkeypatch.setattr(services, limit, most)
    mel.do_everything()
    other = Talk(member, hands[1])

    assert mel.say("More", 422)["code"] == "too_many_comments"
    assert "A hand has" in mel.tag("Other", 422)["detail"]
    assert "A club has" in other.tag("Other", 422)["detail"]
    assert other.tag("#BLUFF")["name"] == "Bluff"
    assert other.tag("#", 400)["field"] == "name"
    monkeypatch.setattr(services, "WRITES", RateLimit(0, seconds=60))
    assert other.say("Again", 429)["code"] == "throttled"


@pytest.mark.twice
def test_hands_are_found_and_exported_by_stars_tags_and_comments(mel, mara, manager, hands):
    for _ in range(2):
        mel.star()
        mel.tag("Bad beat")
    mara.star()
    Talk(manager, hands[1]).do_everything()
    finds = {
        "starred=me": [0],
        "starred=anyone": [1, 0],
        "starred=anyone&sort=oldest": [0, 1],
        "tag=%23bad+BEAT": [0],
        "tag=bluff&starred=me": [],
        "tag=unused": [],
        "commented=true": [1],
        "commented=false": [2, 0],
    }

    assert {query: found(mel.api, hands, query) for query in finds} == finds
    assert mel.marks() == (0, 2, ["Bad beat"])
    assert mel.api.get(f"{HANDS}/export?as=phh&tag=bluff").text.count("variant") == 1
    assert mel.api.delete(f"{mel.url}/star").status_code == 204
    assert found(mel.api, hands, "starred=me") == []


def test_the_search_form_offers_only_what_the_club_uses(mel, member):
    def look(query=""):
        return BeautifulSoup(
            pages_as(member).get(f"/c/riverside/hands?{query}").text, "html.parser"
        )

    def offered(page):
        return {each["name"] for each in page.select("select")} & {"starred", "tag", "commented"}

    assert (offered(look()), offered(look("tag=gone"))) == (set(), {"tag"})
    mel.do_everything()

    page = look("tag=Bluff")
    assert offered(page) == {"starred", "tag", "commented"}
    assert page.select_one("[name=tag] [selected]").text == "Bluff"
    assert page.select_one(".marks").get_text(" ") == "Stars: 1 Comments: 1 Bluff"


def test_no_search_or_page_tells_anyone_outside_the_club(mel, manager, outsider, hands, client):
    update_club(Caller(user=manager.user), club=manager.club, is_public=True)
    link = answer(mel.api.post(f"{mel.url}/links", {}), 201)["url"]
    searches = ("starred=anyone", "tag=Bluff", "commented=true", "commented=false")
    urls = [
        *(f"{HANDS}?{query}" for query in searches),
        *(f"/c/riverside/hands?{query}" for query in ("", "tag=Bluff")),
        *("/c/riverside", hands[0].get_absolute_url(), link, f"{mel.url}/comments"),
    ]

    def told():
        answers = [who.get(url) for who in (client, stranger) for url in urls] + [own.get(link)]
        return [(each.status_code, each.text) for each in answers]

    stranger, own = pages_as(outsider), pages_as(manager)
    before = told()
    mel.do_everything()

    assert told() == before
    assert api_as(outsider).post(f"{mel.url}/comments", {"text": "Hi"}).status_code == 403


def test_two_clubs_that_differ_in_unshown_cards_give_the_same_comments(manager, member, outsider):
    abroad = add_member(club=outsider.club, user=member.user, role=member.role)
    told = []
    for uploader, reader, hidden in ((manager, member, "QdQc"), (outsider, abroad, "????")):
        (stored,) = store(uploader, hand(CBET, cards=f"???? ???? {hidden}"))
        for step in range(9):
            Talk(uploader, stored).say(f"Step {step}", step=step)
        told.append(Talk(reader, stored).comments("text", "step", "is_moved"))
        told.append(list(stored.comments.order_by("text").values_list("anchor")))

    assert told[:2] == told[2:]
    assert told[0] == [(f"Step {step}", step, False) for step in range(9)]


def test_home_has_others_new_comments_and_spoils_no_step(mel, mara, manager, member, hands):
    def panel():
        page = BeautifulSoup(pages_as(member).get("/c/riverside").text, "html.parser")
        heading = page.find("h2", string="New comments")
        return heading and str(heading.find_parent("section"))

    mel.say("My own")
    assert panel() is None
    mara.say("What a river", step=10)
    Talk(manager, hands[1]).say("Would you call?")

    shown = panel()
    assert ("Mara commented" in shown, "Would you call?" in shown) == (True, True)
    assert not re.search("river |step|My own", shown)
    Comment.objects.update(created_at=timezone.now() - NEW_FOR - timedelta(minutes=1))
    assert panel() is None


def test_an_author_goes_by_their_player_through_merges_and_after_leaving(mel, mara, club, member):
    tom, twin = (club.players.get(name=name) for name in ("Tom", "p1"))
    manager = Caller(user=club.members.earliest("joined_at").user)
    move_member(member, to=twin)
    mel.say("Mine")
    assert mara.comments("author") == [("p1",)]

    merge_players(manager, player=twin, into=tom)
    remove_member(manager, member=member)

    assert mara.comments("author") == [("Tom",)]
    assert mel.api.get(f"{mel.url}/comments").status_code == 404


def test_anonymising_reaches_comments_tags_and_their_author(mel, mara, manager, member, hands):
    tom = manager.club.players.get(name="Tom")
    move_member(member, to=tom)
    mel.say("I folded")
    mara.say("TOM'S fold was tight")
    mara.tag("Tom folds")
    Talk(manager, hands[1]).say("Tom would have called")

    done = answer(mara.api.post(f"{V1}/players/{tom.pk}/anonymise", {"name": "Tom"}))

    assert mara.comments("author", "text") == [
        ("Anonymous 1", "I folded"),
        ("Mara", "Anonymous 1'S fold was tight"),
    ]
    assert mara.marks()[2] == ["Anonymous 1 folds"]
    assert [each["text"] for each in done["texts_left"]] == ["Tom would have called"]


def test_takeout_has_a_members_own(mel, mara, hands):
    mel.do_everything("Mine")
    mara.say("Not mine")

    results = json.loads(unzipped(mel.api.get(f"{V1}/me/data"))["riverside/results.json"])

    own = [*results["comments"], *results["stars"], *results["tags"]]
    assert [each.get("text") or each.get("name") for each in own] == ["Mine", None, "Bluff"]
    assert {each["on_hand"] for each in own} == {str(hands[0].public_id)}
