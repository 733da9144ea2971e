"""Every route, asked by everyone: no answer holds an unshown card, or anything of another club."""

import io
import re
import zipfile
from collections import defaultdict
from copy import deepcopy
from datetime import timedelta
from itertools import chain, product, repeat

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from api.docs import document
from club.common.caller import Caller
from club.common.templatetags import cards as drawn
from club.hands.models import Hand
from club.members.models import ChangeType
from club.members.services.clubs import update_club
from club.members.services.merges import merge_players
from club.nights.services import share_night
from club.webhooks.chat.topics import CHAT_TYPES
from club.webhooks.selectors import webhooks_with_work
from poker.cards.deck import DECK, parse_cards
from tests.api.document.world import SETUP, V1, build
from tests.api.leagues.league import League
from tests.api.tables.tables import NAMES, Table, answer
from tests.club.hands import histories
from tests.club.hands.store import upload
from tests.club.webhooks.hooks import Clock, Hook
from tests.support.cast import api_as, pages_as
from tests.support.routes import PARAMETER, page_ids, paths, queries, routes

pytestmark = pytest.mark.once

# No other hand or board has any of these cards. Each comes with the one who may see it.
SECRETS = {
    "dealt": ("8h7h", "owner"),
    "uploaded": ("Th6h", "owner"),
    "typed": ("Qh5h", "owner"),
    "opponent's": ("8s6s", "opponent"),
    "seat's": ("7s5s", "seat"),
    "burnt or left in the deck": ("4h3h", None),
}
HILLTOP = "Hilltop|hilltop|Otto|Hillbilly"
RIVERSIDE = r"\b(?:Riverside(?! Poker)|Mara|Mel|Evie|eva99|Kitchen|Turbo|Tittle)\b"
TALK = "Tittle"  # in the comments and the tag
# The secrets lie in things of these kinds, so the walk tries every one of them.
ABOUT_SECRETS = {"hand_id", "table_id", "import_id", "night_id", "player_id", "token", "secret"}
NEVER_OPEN = {"/setup/<slug:secret>"}  # once anyone can log in
FOR_AN_ENTRY = f"{V1}/events/<uuid:event_id>/seat/events"  # the moved entrant's walk gets in
EMBEDS = {"/s/<str:token>/embed", "/standings/<slug:token>/embed"}
READABLE_ANYWHERE = {
    "/s/<str:token>",
    f"{V1}/shared/<str:token>/replay",
    f"{V1}/standings/<slug:token>",
}
OLD_ADDRESSES = {  # they only lead to a night's page, or to the list of nights
    "/c/<slug:slug>/nights/<uuid:night_id>/recap",
    "/c/<slug:slug>/league/seasons/<uuid:season_id>/nights",
    "/c/<slug:slug>/league/events/<uuid:event_id>",
    "/c/<slug:slug>/league/nights/<uuid:night_id>",
}


def finder_of(cards):
    """Return a function that finds either card in a text, spelt as data, files or pages do."""
    names, words = re.findall("..", cards), re.findall(r"\w+ of \w+|\w+[♥♠]", drawn(cards))
    others = "(?:[2-9TJQKA][cdhs])*"
    in_a_run = rf"(?<![\w-]){others}(?:{'|'.join(names)}){others}(?![\w-])"
    pattern = re.compile("|".join([in_a_run, *words]))
    # Every match holds one of these, and looking for them is far quicker than the pattern.
    parts = (*names, *words)
    return lambda text: any(part in text for part in parts) and pattern.search(text)


def text_of(response):
    content = b"".join(response)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(map(archive.read, archive.namelist()))
    # A QR code spells anything by chance.
    text = re.sub(r"data:image/[^\"]*", "", content.decode(errors="replace"))
    return f"{response.headers}\n{text}"


def stack(monkeypatch, *tops):
    """Put these cards on top of the next decks. The last stays for every deal after."""
    firsts = map(parse_cards, chain(tops, repeat(tops[-1])))
    decks = ((*first, *(card for card in DECK if card not in first)) for first in firsts)
    monkeypatch.setattr("club.tables.services.deals.shuffled", lambda: next(decks))


def deal_secrets(monkeypatch, world, manager, owner, opponent):
    """Deal a hand that the owner wins unshown, and one left in play. Return a seat's token.

    They are Omaha, and the secrets are the third and fourth cards.
    """
    tables = [Table(api_as(manager), stacks={}, variant="omaha") for _ in range(2)]
    stack(monkeypatch, "9c3c4c" + "5c6c8c" + "8s7s8h" + "6s5s7h" + "4h" + "2c7d9d" + "3h")
    for table in tables:
        for seat, who in ((1, owner), (2, opponent)):
            table.clients[seat] = api_as(who)
            answer(table.clients[seat].post(f"{table.url}/seats", {"seat": seat}), 201)
        table.sit(3)
        table.deal(button=1)
        table.play("call, call, check")
        world.ids["table_id"].append(table.id)
        world.ids["hand_id"].append(table.hand["id"])
    tables[0].play("check, check, bet 20, fold, fold")
    return tables[1].tokens[3]


def share_night_of(world, manager, hand):
    link = share_night(caller=Caller(user=manager.user), night=hand.night)
    if link.secret.token not in world.ids["token"]:
        world.ids["token"].append(link.secret.token)
    world.ids["hand_key"].append(link.hand_path(hand).rpartition("/")[2])


def upload_secrets(world, manager, owner):
    """Mara has the same hand from another seat. An unreadable one has its line quoted."""
    hand = histories.steal(50, dealt="Ann [Th 6h]")
    own = upload(owner, hand + histories.steal(51, dealt="Ann [Th 6h"))
    upload(manager, histories.steal(50, dealt="Bob [2c 2d]"))
    stored = Hand.objects.get(links__upload=own)
    url, api = f"{V1}/hands/{stored.public_id}", api_as(owner)
    answer(api.put(f"{url}/cards", {"seat": 3, "cards": ["Qh", "5h"]}))
    link = answer(api.post(f"{url}/links", {}), 201)
    # To have the player is not to have their cards.
    ann, sam = (manager.club.players.get(name=name) for name in ("Ann", "Sam"))
    merge_players(Caller(user=manager.user), player=ann, into=sam)
    world.ids["hand_id"].append(stored.public_id)
    world.ids["import_id"].append(own.public_id)
    world.ids["night_id"].append(stored.night_id)
    world.ids["player_id"] += [sam.pk, manager.club.players.get(name="Mel").pk]
    world.ids["token"].append(link["url"].rpartition("/")[2])
    share_night_of(world, manager, stored)


@pytest.fixture
def world(manager, member, scorekeeper, outsider, run_tasks, monkeypatch):
    """Mel is the owner of most of the secrets, and Sam her opponent."""
    # A picture is searched as the data that it is drawn from.
    monkeypatch.setattr("club.common.pictures.previews.png_of", repr)
    stack(monkeypatch, "2c3c4c5c6c8c")
    world = build(manager, member, outsider, run_tasks)
    world.ids["hand_key"].clear()  # for those of the hands with secrets
    seat = deal_secrets(monkeypatch, world, manager, member, scorekeeper)
    upload_secrets(world, manager, member)
    run_tasks()
    share_night_of(world, manager, Hand.objects.filter(variant="omaha", counted=True).get())
    stack(monkeypatch, "2c3c4c5c6c8c")
    upload(outsider, histories.showdown(1).replace("Ann", "Hillbilly"))
    League(api_as(outsider), "hilltop", name="Hilltop cup").night("2026-03-04", "Hillbilly Eva")
    Table(api_as(outsider), slug="hilltop", name="Hilltop den").deal()
    world.ids |= page_ids(manager, member)
    del world.bodies["post_me_clubs"]  # an invitation to Hilltop
    people = {"owner": member, "opponent": scorekeeper, "manager": manager, "outsider": outsider}
    world.callers = {name: (api_as(who), pages_as(who)) for name, who in people.items()}
    tokens = {"seat": seat, "anonymous": None}
    world.callers |= {name: (api_as(token),) * 2 for name, token in tokens.items()}
    return world


def requests(world, route):
    """Yield the method, address and body of each request that a route takes."""
    operations = document()["paths"].get(PARAMETER.sub(r"{\1}", route), {"get": 0, "post": 0})
    for path, (method, operation) in product(paths(route, world.ids), operations.items()):
        if method == "get":
            yield from (("get", f"{path}?{query}", None) for query in queries(route, world.ids))
        else:
            bodies = world.bodies.get(operation and operation["operationId"], [{}])
            yield from ((method, path, body) for body in bodies)


def check_other_sites(route, response):
    """Other sites frame only the embeds, and their scripts read only what a link shows."""
    policy = response.get("Content-Security-Policy", "")
    refusals = {"frame-ancestors 'none'" in policy, response.get("X-Frame-Options") == "DENY"}
    assert refusals == {route not in EMBEDS} or response.status_code == 405, route
    assert "Access-Control-Allow-Credentials" not in response
    if response.status_code == 200:
        assert ("Access-Control-Allow-Origin" in response) == (route in READABLE_ANYWHERE), route


def says_enough(route, method, response, shows_a_page):
    """Say whether asking the same of this route with other ids could show nothing more."""
    status = response.status_code
    wants_login = status == 401 or response.get("Location", "").startswith("/login")
    if status == 405 or (wants_login and method != "get"):
        return True
    # An empty form comes back on the page that has been read already, with each id.
    if shows_a_page and method == "post" and status == 200:
        return True
    return ABOUT_SECRETS.isdisjoint(PARAMETER.findall(route)) and status in (200, 201, 204, 403)


def walk(world, callers, only=""):
    """Yield each answer, with who asked what, of the routes that match. None leaves a trace."""
    dead_links = set()  # a link of another kind, which is nothing to anybody
    for route, caller in product([each for each, _ in routes() if re.search(only, each)], callers):
        client = world.callers[caller][not route.startswith(V1)]
        cookies, done, shows_a_page = deepcopy(client.cookies), set(), False
        for method, url, body in requests(world, route):
            kind = method, url.partition("?")[2], repr(body)
            if kind in done or (method, url) in dead_links:
                continue
            options = {}
            if body and "file" in body:
                body = {"file": SimpleUploadedFile("file", body["file"])}
                options = {"format": "multipart"}
            with transaction.atomic():
                response = getattr(client, method)(url, body, **options)
                text = text_of(response)
                transaction.set_rollback(True)
            client.cookies = deepcopy(cookies)
            assert response.status_code < 500, (caller, method, url)
            check_other_sites(route, response)
            is_page = response.status_code == 200 and not route.startswith(V1)
            shows_a_page |= method == "get" and is_page
            if says_enough(route, method, response, shows_a_page):
                done.add(kind)
            if ":token>" in route and response.status_code == 404:
                dead_links.add((method, url))
            yield caller, method, route, url, response.status_code, text


@pytest.mark.long
def test_no_answer_of_a_public_club_holds_another_persons_card(world):
    finders = {name: finder_of(cards) for name, (cards, _) in SECRETS.items()}
    seen, leaks, statuses = defaultdict(set), set(), defaultdict(set)

    for caller, method, route, _, status, text in walk(world, world.callers):
        for name, find in finders.items():
            if found := find(text):
                seen[name].add(route.removeprefix(V1) if route.startswith(V1) else f"page {route}")
                if caller != SECRETS[name][1]:
                    leaks.add((caller, method, route, found[0]))
        if caller != "outsider" and (found := re.search(HILLTOP, text)):
            leaks.add((caller, method, route, found[0]))
        if TALK in text:
            seen["talk"].add(route)
            if caller in ("seat", "outsider", "anonymous") or ":token>" in route:
                leaks.add((caller, method, route, TALK))
        if method == "get":
            statuses[route].add(status)

    assert not leaks, "\n".join(map(str, sorted(leaks)))
    # The walk proves nothing of a route that it never got into, or of cards that it cannot spot.
    assert {route for route, got in statuses.items() if not got & {200, 405}} == {
        FOR_AN_ENTRY,
        *NEVER_OPEN,
        *OLD_ADDRESSES,
    }
    hand, table = "/hands/<uuid:hand_id>", "/tables/<uuid:table_id>"
    anywhere = {hand, f"{hand}/replay", f"{hand}/export", f"page {hand}"}
    for name in ("dealt", "uploaded", "typed", "opponent's"):
        assert seen[name] >= {*anywhere, "/clubs/<slug:slug>/hands/export"}, name
    for name in ("dealt", "seat's"):
        assert seen[name] >= {f"{hand}/deck", f"{table}/events", f"{table}/view"}, name
    assert seen["talk"] >= {hand, f"{V1}{hand}/comments", "/c/<slug:slug>", "/c/<slug:slug>/hands"}
    assert seen["dealt"] >= {"page /c/<slug:slug>/hands", "/me/data"}
    assert seen["uploaded"] >= {
        "/imports/<uuid:import_id>/files/<int:number>",
        "/imports/<uuid:import_id>/report",
    }


def test_no_delivery_holds_anyones_card(world, manager, new_receiver, monkeypatch):
    monkeypatch.setattr("club.webhooks.chat.messages.BIG_POT", 0)
    monkeypatch.setattr("club.webhooks.chat.messages._MOST", 100)
    hooks = [
        Hook(manager, new_receiver(), *ChangeType.values),
        Hook(manager, new_receiver(), *CHAT_TYPES, format="slack", links=True),
    ]
    manager.club.webhooks.filter(pk__in=[each.id for each in hooks]).update(read_to=0)
    clock = Clock(monkeypatch)
    while webhooks_with_work():
        clock.wait(seconds=2)
        clock.ahead += timedelta(seconds=2)

    text = "\n".join(str(got.json) for each in hooks for got in each.receiver.got)
    assert [name for name, (cards, _) in SECRETS.items() if finder_of(cards)(text)] == []
    assert not re.search(HILLTOP, text)
    # It proves nothing unless the hands with the secrets were told of.
    told = {"hand.settled", "import.finished", "big_hands", "imported_hands", "results"}
    assert told <= {about for each in hooks for (about,) in each.history("about")}
    assert "to Mel" in text


def test_a_moved_entrant_sees_their_own_cards_and_nobody_elses(
    world, manager, monkeypatch, run_tasks
):
    api = api_as(manager)
    event = League(api, name="Online").start(
        play="dealt", buy_in=20, **SETUP, seats_per_table=3, deal_delay=0
    )
    tokens = {
        name: answer(api.post(f"{event.url}/entries", {"player": name}), 201)["token"]
        for name in NAMES[5:]
    }
    # The third card goes to the next big blind of three, who moves once the other table loses one.
    draw, all_in = "2c3c4c5c6c8c", "KsAsKhAh2c3d7d9h4cJc5c2d"  # a table draws for its first button
    stack(monkeypatch, draw, "2c3cTd4c5c6c", draw, "2c3cQd4c5c6c", all_in, draw)
    answer(api.post(f"{event.url}/seating", {}))
    answer(api.post(f"{event.url}/clock", {"action": "start"}))
    run_tasks()
    tables = answer(api.get(f"{event.url}/seating"))["tables"]
    short, full = sorted(tables, key=lambda table: len(table["seats"]))
    left, joined = (Table.existing(api, each["table"]) for each in (full, short))
    callers = {name: api_as(token) for name, token in tokens.items()}
    ((mover, card, old_seat),) = (
        (each["player"], card, each["seat"])
        for each, card in product(full["seats"], ("Td", "Qd"))
        if finder_of(card)(callers[each["player"]].get(f"{left.url}/view").text)
    )
    own, others = finder_of(card), finder_of({"Td": "Qd", "Qd": "Td"}[card])
    hands = [table.follow_latest_hand()["id"] for table in (left, joined)]
    joined.fold_round()
    run_tasks()
    joined.follow_latest_hand()
    joined.act("raise", joined.hand["legal"][-1]["max"])
    joined.act("call")
    run_tasks()
    left.fold_round()
    run_tasks()
    assert answer(callers[mover].get(f"{event.url}/seat"))["table"] == joined.id

    world.ids = {name: ids[:1] for name, ids in world.ids.items()}
    world.ids |= {"event_id": [event.id], "table_id": [left.id, joined.id], "hand_id": hands}
    world.ids |= {"night_id": [event.read()["night"]], "seat": [old_seat]}
    world.callers["entry"] = (callers[mover],) * 2
    finders = {name: finder_of(cards) for name, (cards, _) in SECRETS.items()}
    finders |= {"own": own, "the new table's": others}
    of_the_event = walk(world, ["opponent"], only="(event|table|hand|night)_id|/hands|/changes")
    seen = {
        (name, caller, route)
        for caller, _, route, _, _, text in chain(walk(world, ["entry"]), of_the_event)
        for name, find in finders.items()
        if find(text)
    }

    allowed = {("own", "entry"), ("opponent's", "opponent")}
    assert {each for each in seen if each[:2] not in allowed} == set()
    assert ("own", "entry", f"{V1}/hands/<uuid:hand_id>") in seen
    assert "event: seat" in text_of(callers[mover].get(f"{event.url}/seat/events"))


def test_a_private_club_does_not_exist_for_outsiders(world, club, manager):
    update_club(Caller(user=manager.user), club=club, is_public=False)
    ids = {name: list(map(str, own)) for name, own in world.ids.items() if name.endswith("_id")}
    ours = re.compile("|".join([RIVERSIDE, *(each for own in ids.values() for each in own)]))
    # Links are meant for outsiders. Otto also tries our ids under his own club's address.
    world.ids |= {"token": ["none"], "secret": ["none"], "slug": ["riverside", "hilltop"]}
    world.ids |= {name: own[-2:] for name, own in ids.items()}
    leaks = set()

    for caller, method, route, url, status, text in walk(world, ["outsider", "anonymous"]):
        asked_for = set(ours.findall(url))
        leaks |= {(caller, method, route, each) for each in set(ours.findall(text)) - asked_for}
        to_log_in = status == 401 or "'Location': '/login" in text
        if (asked_for or "riverside" in url) and status not in (404, 405) and not to_log_in:
            leaks.add((caller, method, route, str(status)))

    assert not leaks, "\n".join(map(str, sorted(leaks)))
