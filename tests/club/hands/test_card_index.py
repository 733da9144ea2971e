"""The index of cards gives a search the very hands that reading them all would, and stays true."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle, product

import pytest

from burncard.demo.games import play_night
from club.common.caller import Caller
from club.common.paging import page_of_rows
from club.hands import tasks
from club.hands.models import IndexedCards
from club.hands.search import Search, shortlist
from club.hands.selectors.replays import neighbours
from club.hands.services import card_index
from club.hands.services.card_index import forget_nights, index_some
from club.hands.services.imports import undo_import
from club.hands.services.noted_cards import note_cards
from club.hands.services.rebuilding import rebuild_club
from club.members.services.merges import merge_players
from poker.cards.deck import parse_cards
from tests.api.tables.tables import Table
from tests.club.hands.store import store
from tests.club.stats.games import CBET, SHOWDOWN, hand
from tests.support.queries import recorded_queries

SEARCHES = [
    {"cards": "22+, A2+"},
    {"cards": "K2+, Q2+", "result": "lost", "player": "Eva"},
    {"cards": "72o", "category": "straight_flush"},
    {"cards": "22+", "variant": "omaha"},
    {"category": "two_pair", "since": "2025-03-02"},
]
SORTS = ("newest", "oldest", "biggest", "smallest")


def index(club):
    while index_some(club_id=club.pk):
        pass


def search_of(member, **filters):
    return Search(filters, club=member.club, caller=Caller(user=member.user))


def paged(member, size=5, **filters):
    search, cursor, found = search_of(member, **filters), None, []
    while True:
        options = {"ordering": search.ordering, "first_of": search.first_of()}
        page = page_of_rows(search.hands(), cursor=cursor, size=size, **options)
        found += page.items
        if not (cursor := page.next_cursor):
            return found


def test_every_page_is_that_of_the_plain_search(manager, member, club, monkeypatch):
    # Each night runs past midnight. One is not indexed, and one has a hand of another day.
    monkeypatch.setattr(shortlist, "_FIRST_ROWS", 2)
    monkeypatch.setattr(shortlist, "_BATCH", 4)
    for night in range(3):
        start = datetime(2025, 3, 1 + night, 23, 45, tzinfo=UTC)
        store(manager, *play_night(start, 20, night=night, is_mixed=True))
    stray = club.hands.exclude(holdings="").earliest("pk")
    club.hands.filter(pk=stray.pk).update(started_at=stray.started_at + timedelta(days=2))
    index(club)
    forget_nights(club.pk, [club.nights.order_by("date")[1].date])
    sizes = set()

    # The viewers take turns. Each search is made in every order, and so by both.
    viewers = cycle((manager, member, manager))
    for (filters, sort), who in zip(product(SEARCHES, SORTS), viewers, strict=False):
        search = search_of(who, **filters, sort=sort)
        plain = list(search.hands().order_by(*search.ordering))
        assert paged(who, **filters, sort=sort) == plain, (who, filters, sort)
        sizes.add(len(plain))

    assert min(sizes) == 0 < 10 < max(sizes)
    search = search_of(manager, **SEARCHES[0])
    before, middle, after = search.hands().order_by(*search.ordering)[6:9]
    found = neighbours(middle, search.hands(), search.ordering, search.first_of())
    assert found == (before.public_id, after.public_id)


@pytest.mark.parametrize("sort", SORTS)
def test_a_first_page_tries_few_of_the_hands_that_match(
    manager, club, sort, django_assert_max_num_queries
):
    for night in range(4):
        store(manager, *play_night(datetime(2025, 3, 1 + night, 20, tzinfo=UTC), 15, night=night))
    index(club)
    search = search_of(manager, cards="22+, A2+, K2+, Q2+, J2+", sort=sort)

    with django_assert_max_num_queries(20) as queries:
        found = search.first_of()(search.hands(), search.ordering, None, 2)

    lists = re.findall(r'"hands_hand"."id" IN \(([\d, ]+)\)', str(queries.captured_queries))
    tried = set(", ".join(lists).split(", "))
    assert found == list(search.hands().order_by(*search.ordering)[:2])
    assert 2 <= len(tried) < search.hands().count() / 2


@pytest.mark.parametrize("limit", ["shortlist._MOST_HELD", "hands._MOST_TRIED"])
def test_a_search_that_outgrows_the_shortlist_is_still_answered(manager, monkeypatch, limit):
    stored = store(manager, *(hand(SHOWDOWN) for _ in range(4)))
    index(manager.club)
    monkeypatch.setattr(f"club.hands.search.{limit}", 1)

    for sort in ("oldest", "smallest"):
        assert paged(manager, size=1, cards="AA", sort=sort) == stored


def test_a_search_with_no_match_reads_no_hand(manager, member, run_tasks):
    store(manager, hand(SHOWDOWN), hand(CBET, cards="???? ???? 7s2d"))
    tasks.sweep_card_index(starting=True)
    run_tasks()

    with recorded_queries() as asked:
        assert paged(member, cards="72o") == paged(member, cards="AA", category="flush") == []

        assert paged(member, cards="AA", player="p3") == []

    assert not any("hands_handplayer" in sql for sql in asked)
    assert len(paged(manager, cards="72o")) == 1
    p3, eva = manager.club.players.get(name="p3"), manager.club.players.create(name="Eva")
    merge_players(Caller(user=manager.user), player=p3, into=eva)
    assert len(paged(manager, cards="72o", player="Eva")) == 1


@pytest.mark.parametrize("is_indexed_meanwhile", [False, True])
def test_a_night_that_changes_while_it_is_read_is_not_indexed_as_it_was(
    manager, club, monkeypatch, is_indexed_meanwhile
):
    def overtaken(club_id):
        monkeypatch.undo()
        store(manager, hand(SHOWDOWN))
        if is_indexed_meanwhile:
            index(club)

    store(manager, hand(SHOWDOWN))
    monkeypatch.setattr(card_index, "lock_results", overtaken)

    assert not index_some(club_id=club.pk)
    assert len(paged(manager, cards="AA")) == 2


def test_what_the_club_reads_of_the_index_holds_no_unshown_card(manager, outsider):
    def shared(uploader, hidden):
        store(uploader, hand(SHOWDOWN, cards=f"{hidden} ???? ????"))
        index(uploader.club)
        rows = IndexedCards.objects.filter(club=uploader.club).exclude(owner=uploader.user_id)
        return sorted(rows.values_list("category", "numbers", "mask_0", "mask_1", "mask_2"))

    assert shared(manager, "QdQc") == shared(outsider, "5s4h") != []


def test_each_change_to_cards_reaches_the_index(manager, member, manager_api, club, run_tasks):
    def finds(who, cards):
        index(club)
        return len(paged(who, cards=cards))

    told = hand(CBET, source={"site": "PokerStars", "hand_id": "7", "id_is_global": True})
    (stored,) = store(manager, told)
    assert finds(member, "98s") == 0

    note_cards(caller=Caller(user=member.user), hand=stored, seat=2, cards=parse_cards("9s8s"))
    assert (finds(member, "98s"), finds(manager, "98s")) == (1, 0)

    store(member, replace(told).with_hole_cards({3: parse_cards("AsKs")}))
    assert finds(member, "AKs") == 1

    table = Table(manager_api)
    table.deal()
    index(club)
    table.check_down()
    run_tasks()
    assert finds(manager, "22+, A2+, K2+, Q2+, J2+, T2+, 92+, 82+, 72+, 62+, 52+, 42+, 32") == 1

    IndexedCards.objects.all().delete()
    rebuild_club(club=club)
    assert finds(member, "AKs") == 1

    for each in (member, manager):
        undo_import(caller=Caller(user=each.user), upload=each.imports.get())
        run_tasks()
        assert not IndexedCards.objects.filter(owner=member.user_id).exists()
