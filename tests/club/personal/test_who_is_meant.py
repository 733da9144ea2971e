"""Anonymising goes by who a player is, and says first what it will do."""

import io

import pytest

from club.common.queue import local_queue
from club.hands.models import ImportFile
from club.hands.services.imports import receive_files
from club.members.models import FormerName, Player
from club.members.services.players import player_of
from tests.api.leagues.league import League
from tests.api.tables.tables import Table, answer, refusal
from tests.club.hands import histories
from tests.club.hands.store import upload
from tests.club.personal.test_anonymising import anonymise, everything_stored
from tests.support.cast import pages_as, run_queued

TEXTS = "/api/v1/clubs/riverside/texts"


def url_of(name):
    return f"/api/v1/players/{Player.objects.get(name=name).pk}"


def preview(api, name):
    return answer(api.get(f"{url_of(name)}/anonymise"))


def kept():
    return list(ImportFile.objects.filter(size__gt=0).order_by("pk").values_list("name", flat=True))


def upload_named(member, files):
    with local_queue() as queue:
        receive_files(member=member, files=[(n, io.BytesIO(t.encode())) for n, t in files.items()])
        run_queued(queue)


def hand_with(name, number):
    return histories.steal(number).replace("Bob", name)


@pytest.mark.parametrize("name", ["Jack", "max"])
def test_a_member_in_no_hand_deletes_nobodys_files(manager, member, member_api, name):
    history = histories.showdown(1).replace("[Ks Kh]", "[Ks Kh] (high card Jack)")
    upload_named(manager, {"6-max Jack.txt": history, "b": histories.SUMMARY.replace("Cy", name)})
    Player.objects.filter(pk=player_of(member=member).pk).update(name=name)

    assert answer(anonymise(member_api, name))["originals_deleted"] == 0

    assert kept() == ["6-max Jack.txt", "b"]


def test_only_the_files_in_which_they_sat_go_and_are_listed_first(manager, manager_api):
    chat = histories.steal(2).replace("Bob: folds", 'Bob said, "hi Jack"\nBob: folds')
    cut_off = hand_with("Jack", 3)[:-120]
    upload_named(manager, {"sat": hand_with("Jack", 1), "chat": chat})
    upload_named(manager, {"cut off": cut_off})

    listed = preview(manager_api, "Jack")["originals"]
    page = pages_as(manager).get(f"/c/riverside/people/{url_of('Jack')[-36:]}/anonymise").text

    assert [each["name"] for each in listed] == ["sat", "cut off"]
    assert [f">{name}<" in page for name in kept()] == [True, False, True]
    answer(anonymise(manager_api, "Jack"))
    assert kept() == ["chat"]


def test_a_namesakes_file_stays(club, manager, manager_api):
    upload_named(manager, {"theirs": hand_with("Tom", 1)})
    own = Player.objects.get(name="Tom")
    club.aliases.filter(player=own).update(player=club.players.create(name="Tom"))
    upload_named(manager, {"other": hand_with("Tom", 2), "again": hand_with("Tom", 1)})

    answer(manager_api.post(f"/api/v1/players/{own.pk}/anonymise", {"name": "Tom"}))

    assert kept() == ["other"]


def test_a_file_is_found_by_its_hands_when_no_name_leads_to_it(club, manager, manager_api):
    upload_named(manager, {"sat": hand_with("tb77", 1), "other": histories.steal(2)})
    club.aliases.filter(name="tb77").delete()
    club.players.filter(name="tb77").update(name="Tom")

    answer(anonymise(manager_api, "Tom"))

    assert kept() == ["other"]


def test_an_export_of_the_clubs_own_table_goes(manager, manager_api, run_tasks):
    table = Table(manager_api, [None])
    table.sit(2, player="Olga")
    table.deal()
    table.fold_round()
    run_tasks()
    upload(manager, b"".join(manager_api.get(f"{table.hand_url}/export?as=ohh")))

    assert answer(anonymise(manager_api, "Olga"))["originals_deleted"] == 1


def test_every_name_that_they_had_goes_in_any_case(club, manager, manager_api):
    upload_named(manager, {"Zdenka_friday.txt": hand_with("zd99", 1)})
    url = url_of("zd99")
    for name in ("Zdeňka", "Olga Novak", "Sophie"):
        answer(manager_api.patch(url, {"name": name}))
    manager_api.delete(f"/api/v1/aliases/{club.aliases.get(name='zd99').pk}")
    league = League(manager_api)
    event = league.night("2026-03-04", "Eva Sophie", name="OLGA NOVAK's night")
    renaming = answer(event.correct(name="ZD99 cup", reason="sophie asked"), 201)
    answer(league.adjust("Sophie", -1, reason="olga_novak was late"), 201)

    assert preview(manager_api, "Sophie")["names"] == ["Olga Novak", "Sophie", "zd99", "Zdeňka"]
    assert answer(anonymise(manager_api, "Sophie"))["texts_left"] == []

    stored = everything_stored().lower()
    assert [name for name in ("zd99", "zde", "olga", "sophie") if name in stored] == []
    answer(league.undo(renaming))
    assert event.read()["name"] == "Anonymous 1's night"


def test_the_log_gives_up_a_name_that_nothing_else_remembers(club, manager_api):
    event = League(manager_api).night("2026-03-04", "Eva Jan Uma")
    club.players.filter(name="Uma").update(name="Tom Baker")
    order = [{"player": name} for name in ("Tom Baker", "Eva", "Jan")]
    answer(event.correct(results=order), 201)
    answer(manager_api.patch(url_of("Tom Baker"), {"name": "TB"}))
    FormerName.objects.all().delete()  # as 0.1.0 kept none

    answer(anonymise(manager_api, "TB"))

    assert "Anonymous 1 3rd → 1st" in club.league_corrections.get().summary


def test_a_namesakes_lines_and_reasons_stay_theirs(club, manager_api):
    own, other = (str(club.players.create(name="Tom").pk) for _ in range(2))
    league = League(manager_api)
    event = league.night("2026-03-04", f"{own} {other}")
    answer(event.correct(results=[{"player": other}, {"player": own}]), 201)
    for each in (own, other):
        answer(league.adjust(each, -1, reason="Tom was late"), 201)

    done = answer(manager_api.post(f"/api/v1/players/{own}/anonymise", {"name": "Tom"}))

    assert club.league_corrections.get().summary[1:] == ["Tom 2nd → 1st", "Anonymous 1 1st → 2nd"]
    assert [each["text"] for each in done["texts_left"]] == ["Tom 2nd → 1st", "Tom was late"]
    assert Player.objects.get(pk=own).adjustments.get().reason == "Anonymous 1 was late"


def test_other_records_text_is_listed_and_a_manager_can_edit_it(manager_api, member_api):
    league = League(manager_api, name="Baker's dozen")
    league.night("2026-03-04", "Eva Tom")
    answer(manager_api.patch(url_of("Tom"), {"name": "Tom Baker"}))
    answer(league.adjust("Eva", 1, reason="tom was rude to her"), 201)

    left = answer(anonymise(manager_api, "Tom Baker"))["texts_left"]

    assert [(each["kind"], each["text"]) for each in left] == [
        ("reason", "tom was rude to her"),
        ("season", "Baker's dozen"),
    ]
    assert answer(manager_api.get(TEXTS, {"name": "TOM BAKER"}))["results"] == left
    assert member_api.get(TEXTS, {"name": "Tom"}).status_code == 403
    assert member_api.put(TEXTS, left[0]).status_code == 403
    assert answer(manager_api.put(TEXTS, left[1] | {"text": "x" * 101}), 400)["field"] == "text"
    for each in left:
        answer(manager_api.put(TEXTS, each | {"text": "Edited"}))
    assert refusal(manager_api.put(TEXTS, left[0])) == (409, "out_of_date")
    assert "Baker" not in everything_stored()
    assert "rude" not in everything_stored()


def test_the_page_leads_to_editing_a_text_and_back(club, manager, manager_api):
    League(manager_api, name="Olga's cup")
    url = f"/c/riverside/people/{club.players.create(name='Olga').pk}/anonymise"
    pages, (text,) = pages_as(manager), preview(manager_api, "Olga")["texts_left"]
    edit = f"/c/riverside/people/texts?id={text['id']}&next={url}"

    assert edit.replace("&", "&amp;") in pages.get(url).text
    assert "Olga&#x27;s cup" in pages.get(edit).text
    assert "control" in pages.post(edit, text | {"text": "a\x01"}).text
    assert pages.post(edit, text | {"text": "Cup"})["Location"] == url
    assert club.seasons.get().name == "Cup"


def test_a_text_in_which_the_word_means_something_else_can_be_kept(club, manager_api):
    table = Table(manager_api, [None], name="Jack high club")
    table.sit(2, player="Jack")
    url, (change,) = f"{url_of('Jack')}/anonymise", preview(manager_api, "Jack")["texts_changed"]

    assert change["becomes"] == "Anonymous 1 high club"
    assert answer(manager_api.post(url, {"name": "Jack", "keep": ["x"]}), 400)["field"] == "keep"
    answer(manager_api.post(url, {"name": "Jack", "keep": [change["id"]]}))

    assert club.tables.get().name == "Jack high club"


def test_a_preview_that_is_out_of_date_deletes_nothing(manager, manager_api):
    upload(manager, histories.steal(1))
    seen, url = preview(manager_api, "Bob"), f"{url_of('Bob')}/anonymise"
    upload(manager, histories.steal(2))

    stale = manager_api.post(url, {"name": "Bob", "key": seen["key"]})

    assert (refusal(stale), len(kept())) == ((409, "out_of_date"), 2)
    answer(manager_api.post(url, {"name": "Bob", "key": preview(manager_api, "Bob")["key"]}))


def test_the_preview_names_the_account_and_is_for_those_who_may_anonymise(
    member, member_api, scorekeeper_api
):
    player_of(member=member)
    answer(member_api.patch("/api/v1/me", {"name": "mel77"}))

    assert preview(member_api, "Mel")["accounts"] == ["mel77"]
    assert scorekeeper_api.get(f"{url_of('Mel')}/anonymise").status_code == 403
