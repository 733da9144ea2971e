import zlib

import pytest
from django.apps import apps

from club.hands.models import Block, Import
from club.members.models import Player
from club.members.services.players import claim_player
from club.personal.names import Names
from tests.api.tables.tables import Table, answer, refusal
from tests.club.hands.store import upload
from tests.poker.formats.pokernow.logs import STEAL, hand, log
from tests.support.cast import pages_as

NAME = "Žofie"
GAME = log(*hand("Your hand is A♠, K♦", *STEAL), names={"Ann": NAME})
OTHER_GAME = log(*hand(*STEAL, number=2)).replace("Ann", "Dee")
LEDGER = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Zo",id-Ann,2026-03-06T19:00:00.000Z,,500,,515,15
"Bob",id-Bob,2026-03-06T19:00:00.000Z,,500,,495,-5
"Cy",id-Cy,2026-03-06T19:00:00.000Z,,500,,490,-10
"""
SUMMARY = f"""PokerStars Tournament #31, No Limit Hold'em
Buy-In: 9/1
2 players
Tournament started 2026/03/06 20:00:00 CET [2026/03/06 14:00:00 ET]
  1: {NAME} (Czech Republic),
  2: Bob (Peru),
"""


def anonymise(api, name=NAME, *, confirm=None):
    player = Player.objects.get(name=name)
    return api.post(f"/api/v1/players/{player.pk}/anonymise", {"name": confirm or name})


def everything_stored():
    rows = [str(row) for model in apps.get_models() for row in model.objects.values_list()]
    return "\n".join([*rows, *(zlib.decompress(b.data).decode() for b in Block.objects.all())])


def test_no_name_is_left_and_every_hand_and_result_stays(manager, manager_api, run_tasks):
    def get(path):
        return manager_api.get(f"/api/v1{path}").content.decode()

    done = upload(manager, GAME, LEDGER, SUMMARY)
    Import.objects.update(name=f"Game at {NAME}'s")
    table = Table(manager_api, [None], name=f"{NAME}'s kitchen")
    table.sit(2, player=NAME)
    table.deal()
    table.fold_round()
    season = {"name": "Spring", "formula": "10 / place"}
    season = (
        f"/seasons/{answer(manager_api.post('/api/v1/clubs/riverside/seasons', season), 201)['id']}"
    )
    bonus = {"player": NAME, "points": 2, "reason": f"{NAME} brought the cards"}
    answer(manager_api.post(f"/api/v1{season}/adjustments", bonus), 201)
    run_tasks()
    hands = [f"/hands/{each.public_id}" for each in manager.club.hands.all()]
    paths = [*hands, *(f"{path}/replay" for path in hands), f"{season}/standings"]
    paths += ["/clubs/riverside/stats", f"/nights/{done.ledgers.get().night_id}"]
    before = [get(path) for path in paths]

    result = answer(anonymise(manager_api))
    run_tasks()

    assert (result["player"], result["originals_deleted"]) == ("Anonymous 1", 3)
    for name in (NAME, "id-Ann", "Zo'"):
        assert name not in everything_stored()
    for path, text in zip(paths, before, strict=True):
        expected = text.replace(NAME, "Anonymous 1").replace('"Zo"', '"Anonymous 1"')
        assert get(path) == expected.replace("\\u017dofie", "Anonymous 1")


def test_originals_are_searched_in_the_encoding_that_was_given(manager, manager_api):
    files = log(*hand(*STEAL), names={"Ann": "Женя"}), SUMMARY.replace(NAME, "Женя"), OTHER_GAME
    upload(manager, *(file.encode("koi8-r") for file in files), encoding="koi8-r")

    assert answer(anonymise(manager_api, "Женя"))["originals_deleted"] == 2


def test_only_the_originals_that_name_them_go(manager, manager_api):
    mixed, other = upload(manager, OTHER_GAME, GAME, OTHER_GAME + "\n"), upload(manager, OTHER_GAME)

    def original(done, number):
        response = manager_api.get(f"/api/v1/imports/{done.public_id}/files/{number}")
        return response.getvalue().decode() if response.status_code == 200 else None

    assert answer(anonymise(manager_api))["originals_deleted"] == 1

    assert [original(mixed, number) for number in range(3)] == [OTHER_GAME, None, OTHER_GAME + "\n"]
    assert NAME not in everything_stored()
    again = manager_api.post(f"/api/v1/imports/{mixed.public_id}/reread")
    assert refusal(again) == (409, "no_original"), "it would drop the erased file's hands"
    assert manager_api.post(f"/api/v1/imports/{other.public_id}/reread").status_code == 202


def test_a_file_goes_even_if_its_name_for_them_has_been_forgotten(manager, manager_api):
    upload(manager, GAME)
    manager.club.aliases.filter(name=NAME).delete()
    Player.objects.filter(name=NAME).update(name="Sophie")

    answer(anonymise(manager_api, "Sophie"))

    assert NAME not in everything_stored()


def test_a_member_may_anonymise_their_own_player_and_keeps_their_cards(
    member, member_api, outsider_api, run_tasks
):
    (hand_id,) = upload(member, GAME).links.values_list("hand__public_id", flat=True)
    claim_player(member=member, player=Player.objects.get(name=NAME))
    run_tasks()

    assert anonymise(outsider_api).status_code == 404
    assert anonymise(member_api, "Bob").status_code == 403
    assert answer(anonymise(member_api, confirm="Bob"), 400)["field"] == "name"
    assert NAME in everything_stored()
    answer(anonymise(member_api))
    run_tasks()

    seat = answer(member_api.get(f"/api/v1/hands/{hand_id}"))["seats"][0]
    assert (seat["player"], seat["cards"]) == ("Anonymous 1", ["As", "Kd"])
    assert not Player.objects.filter(member=member).exists()


def test_the_log_no_longer_says_which_member_sat_there(manager_api, member, member_api):
    table = Table(manager_api, [None])
    answer(member_api.post(f"{table.url}/seats", {"seat": 2}), 201)
    table.deal(button=2)
    table.act("fold", api=member_api)
    assert "Mel" in str(table.log)

    answer(anonymise(member_api, "Mel"))

    assert "Mel" not in str([table.log, table.seats, table.read()])


def test_it_waits_for_an_import_that_could_bring_the_name_back(manager, manager_api):
    upload(manager, GAME)
    Import.objects.update(status="running")

    assert refusal(anonymise(manager_api)) == (409, "import_not_finished")


def test_the_page_asks_for_the_name_first(manager, member):
    upload(manager, GAME)
    url = f"/c/riverside/people/{Player.objects.get(name=NAME).pk}/anonymise"
    pages = pages_as(manager)

    assert pages_as(member).get(url).status_code == 403
    assert url in pages.get(url.removesuffix("/anonymise")).text
    assert "To confirm" in pages.post(url, {"name": "Bob"}).text
    assert "now Anonymous 1" in pages.post(url, {"name": "žofie"}, follow=True).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Event of 5 Jan 2025: Jan won", "Event of 5 Jan 2025: X won"),
        ("Big Jan, Janet and Jan's", "Big Jan, Janet and X's"),
        ("ZOFIE, z\u030cofie\u0301 and 2026-03-06-Žofie_2.txt", "X, X and 2026-03-06-X_2.txt"),
        ("Max at 6-max, Straße", "X at 6-max, X"),
        ("a.c abc", "X abc"),
    ],
)
def test_a_name_is_a_whole_word_that_is_nobody_elses(text, expected):
    names = Names(["Jan", "Žofie", "a.c", "max", "STRASSE"], ["Big Jan", "Eva"])

    assert names.replaced(text, "X") == expected
