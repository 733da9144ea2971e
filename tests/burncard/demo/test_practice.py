"""The demo's "Play a hand", against house bots."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from api.tables.views.events import TABLES
from burncard import tasks
from burncard.demo import practice
from burncard.demo.club import DEMO_ID
from club.common.caller import Caller
from club.common.rate_limits import RateLimit
from club.common.streams import END
from club.members.models import Club
from club.members.services.accounts import create_user
from club.members.services.clubs import create_club
from club.tables.event_stream import Follower
from club.tables.models import LiveHand, Table
from club.tables.services.auto_deals import deal_if_due
from club.tables.services.clocks import time_out_overdue
from tests.api.tables.tables import answer
from tests.support.cast import api_as


@pytest.fixture
def demo(db, monkeypatch):
    monkeypatch.setattr(practice, "FROM_AN_ADDRESS", RateLimit(3, seconds=10**10))
    host = create_user(username="Demo host")
    return create_club(id=DEMO_ID, name="Demo", slug="demo", manager=host, is_public=True)


def sit_down(client):
    """Press the button, and return the address of the table and the visitor's client."""
    table, token = client.post("/demo/play").url.partition("#")[2].split("/")
    return f"/api/v1/tables/{table}", api_as(token)


def play_out(table, visitor):
    """Let the bots act, and fold in the visitor's turn. Return the finished hand."""
    url = f"/api/v1/hands/{answer(visitor.get(table))['hand']}"
    while (hand := answer(visitor.get(url)))["status"] == "playing":
        if hand["to_act"] == 4:
            fold = {"number": hand["next_number"], "seat": 4, "type": "fold"}
            answer(visitor.post(f"{url}/actions", fold), 201)
        else:
            soon = timezone.now() + timedelta(seconds=1)
            assert LiveHand.objects.filter(deadline__lt=soon).update(deadline=timezone.now())
            time_out_overdue(by=timezone.now())
    return hand


def count_rows():
    return {model.__name__: model._base_manager.count() for model in apps.get_models()}


def test_only_the_demo_offers_a_hand(client, demo, club):
    Club.objects.update(is_public=True)

    assert "Play a hand" in client.get("/c/demo").text
    assert "Play a hand" not in client.get("/c/riverside").text


@pytest.mark.django_db
def test_a_server_without_the_demo_has_no_practice_table(client):
    assert client.post("/demo/play").url.startswith("/login")
    assert not Club.objects.exists()


def test_house_bots_play_a_visitor_and_stop_when_they_leave(client, demo, run_tasks):
    table, visitor = sit_down(client)
    run_tasks()

    hand = play_out(table, visitor)
    assert len(hand["seats"]) == 4
    assert not LiveHand.objects.filter(rows__kind="clock").exists()

    answer(visitor.delete(f"{table}/seats/4"))
    Table.objects.update(next_deal_at=timezone.now())
    deal_if_due(Table.objects.get().pk)
    assert (Table.objects.get().next_deal_at, LiveHand.objects.count()) == (None, 1)


def test_practice_tables_are_limited_in_all_and_for_an_address(client, demo, monkeypatch):
    monkeypatch.setattr(practice, "MAX_TABLES", 2)
    pages = [client.post("/demo/play", follow=True).text for _ in range(4)]

    assert "tables are taken" in pages[2]
    assert "You have had several tables" in pages[3]
    assert Table.objects.count() == 2


def test_an_old_practice_table_leaves_nothing_behind(client, demo, run_tasks):
    create_club(name="Ours", slug="practice-nights", manager=create_user(username="Pia"))
    before = count_rows()
    table, visitor = sit_down(client)
    run_tasks()
    play_out(table, visitor)
    run_tasks()
    tasks.delete_practice_tables(starting=False)
    assert visitor.get(table).status_code == 200

    Club.objects.update(created_at=timezone.now() - practice.LIFETIME)
    tasks.delete_practice_tables(starting=False)

    assert count_rows() == before


def test_the_stream_of_a_deleted_practice_table_ends(client, demo):
    sit_down(client)
    table_id = Table.objects.get().pk
    Club.objects.update(created_at=timezone.now() - practice.LIFETIME)

    tasks.delete_practice_tables(starting=False)

    assert TABLES.read(table_id, [Follower(Caller(), table_id)]) == (None, [END])
