"""No list and no page asks the database more often when the club has more of everything."""

import pytest

from club.common.roles import Role
from club.hands.models import Failure, Hand
from club.members.services.accounts import create_token, create_user
from club.members.services.clubs import add_member, create_club
from club.stats.services.all_ins import adjust_some
from harness.processes import PASSWORD
from tests.api.document.world import CLUB, V1, build
from tests.api.leagues.league import Event, League
from tests.api.tables.tables import Table, answer
from tests.club.hands import histories
from tests.club.hands.store import store, upload
from tests.club.stats.games import BAD_BEAT, SHORT, SHOWDOWN, hand
from tests.support.cast import api_as, pages_as
from tests.support.queries import recorded_queries
from tests.support.routes import page_ids, paths, queries, routes

pytestmark = pytest.mark.compiled

NIGHT = "2026-03-06"
FIXED_LENGTH = {"starting-hands", "omissions"}
# A person's own data is an archive with a folder for each of their clubs, which here grow too.
PER_CLUB = {f"{V1}/me/data", "/account/data"}
# To preview anonymising is to read each upload in which the player may have sat.
PER_UPLOAD = {
    f"{V1}/players/<uuid:player_id>/anonymise",
    "/c/<slug:slug>/people/<uuid:player_id>/anonymise",
}
PER_GAME = {"/nights/<uuid:night_id>"}  # the page draws each of that one night's games


class Growth:
    """Adds one more of everything, to the club and to each thing that the routes are asked for."""

    def __init__(self, manager, ids, run_tasks):
        self.manager, self.ids, self.run_tasks = manager, ids, run_tasks
        self.api = api_as(manager)
        self.table = Table(self.api)
        self.league = League(self.api, name="Growing")
        self.event = self.league.start(name="Growing", date=NIGHT)
        self.event.step("check_in", "Eva")
        ids["table_id"], ids["season_id"][0] = [self.table.id], self.league.id
        ids["event_id"][0] = self.event.id
        ids["token"][1] = self.post(f"{self.league.url}/link")["url"].rpartition("/")[2]

    def post(self, url, body=None):
        response = self.api.post(url, body or {})
        assert response.status_code < 300, response.content
        return response.json()

    def grow(self, size):
        for step in (self.people, self.hands, self.tables, self.talk, self.leagues):
            step(size, f"Guest{size}")
        self.run_tasks()
        while adjust_some(club_id=self.manager.club_id):
            pass

    def people(self, size, name):
        user, (eva, *_) = self.manager.user, self.ids["player_id"]
        newcomer = create_user(username=f"Member{size}", password=None)
        add_member(club=self.manager.club, user=newcomer, role=Role.MEMBER)
        create_club(slug=f"club-{size}", name=name, manager=user)
        create_token(user=user, name=name)
        (twin,) = self.post(f"{CLUB}/players", {"names": [f"Twin{size}"]})["new"]
        self.post(f"{CLUB}/merges", {"player_id": twin["id"], "into_id": eva})
        self.post(f"{CLUB}/invites")
        self.post(f"{CLUB}/webhooks", {"url": "https://chat.test", "types": ["club.changed"]})
        self.post(f"{V1}/webhooks/{self.ids['webhook_id'][0]}/test")
        self.requests_to_join(size)
        self.post(f"{V1}/players/{eva}/aliases", {"site": "GGPoker", "name": name})

    def requests_to_join(self, size):
        ours, (eva, *_) = f"{V1}/join-links/{self.ids['token'][2]}", self.ids["player_id"]
        for at, claim in enumerate([{"player_id": eva}, {"name": "Spare"}]):
            account = {"username": f"Asker{size}{at}", "password": PASSWORD}
            self.post(f"{ours}/accounts", account | claim)
        other = self.post(f"{V1}/clubs/club-{size}/join-link")["token"]
        self.post(f"{V1}/join-links/{other}/requests", {"name": "Mara"})

    def hands(self, size, name):
        club, names = self.manager.club, ["Eva", name, f"Stranger{size}"]
        source = {"tournament_id": str(size)}
        store(
            self.manager,
            hand(SHOWDOWN, on=NIGHT, names=names, cards="4s4h ???? ????"),
            hand(SHOWDOWN, on=f"2026-04-{size:02}", names=names[::-1]),
            hand(BAD_BEAT, on=NIGHT, names=names, stacks=SHORT, tournament=True, source=source),
        )
        # One file for each step so far, with a hand that pays the loser and one that is cut off.
        files = [
            histories.showdown(100 * size + at, "Cy") + histories.steal(at)[:-120]
            for at in range(size)
        ]
        self.ids["import_id"] = [upload(self.manager, *files).public_id]
        self.ids["night_id"] = [club.nights.get(date=NIGHT).pk]
        Failure.objects.create(club=club, hand=Hand.objects.latest("pk"), error="E", attempts=3)

    def tables(self, size, name):
        Table(self.api).deal()
        self.table.sit(3 + size, player=name)
        for game in (self.table.url, f"{V1}/events/{self.ids['event_id'][4]}"):
            link = self.post(f"{game}/open-link")["token"]
            self.post(f"{V1}/play/{link}", {"name": name})
        self.post(f"{game}/entries", {"player": f"Entrant{size}"})
        self.table.deal()
        self.table.fold_round()
        self.table.deal()
        self.table.check_down()
        for _ in range(size):
            self.post(f"{self.table.hand_url}/links")
        self.ids["hand_id"] = [self.table.hand["id"], Hand.objects.earliest("pk").public_id]

    def talk(self, size, name):
        """Talk about an old hand, and about one whose import is then undone."""
        (gone,) = store(self.manager, hand(SHOWDOWN, on=NIGHT))
        for url in (f"{V1}/hands/{pk}" for pk in (self.ids["hand_id"][1], gone.public_id)):
            self.post(f"{url}/comments", {"text": name, "step": size})
            self.post(f"{url}/tags", {"name": name})
        self.post(f"{V1}/imports/{gone.links.get().upload.public_id}/undo")

    def leagues(self, size, name):
        League(self.api, name=name).night(f"2025-06-{size:02}", f"Eva {name}")
        self.league.night(f"2026-02-{size:02}", f"{name} Eva").correct(name=name)
        self.league.night(NIGHT, f"Eva {name}", name=name)
        answer(self.league.adjust(name, 1), 201)
        self.league.start(name=name, planned=True, starts_at=f"2090-04-{size:02}T19:30")
        self.post(
            f"{V1}/events/{self.ids['event_id'][3]}/answers", {"player": name, "coming": True}
        )
        self.post(f"{CLUB}/structures", {"name": name, "structure": {}})
        self.event.step("check_in", f"{name} Out{size} In{size}")
        self.event.step("out", f"Out{size}", by=name)
        Event(self.api, self.ids["event_id"][2]).step("buy_in", name, amount=100)


def measure(api, pages, ids):
    """For each request, the number of queries; and for each list of the API, its rows."""
    counts, rows = {}, {}
    for route, _ in routes():
        client = api if route.startswith(V1) else pages
        for at, path in enumerate(paths(route, ids)):
            for query in queries(route, ids):
                with recorded_queries() as asked:
                    response = client.get(f"{path}?{query}")
                    content = b"".join(response)
                counts[route, at, query] = len(asked)
                if content.startswith(b'{"next"'):
                    rows[route] = rows.get(route, 0) + len(response.json()["results"])
    return counts, rows


@pytest.mark.long
def test_the_number_of_queries_is_constant(manager, member, outsider, run_tasks):
    ids = build(manager, member, outsider, run_tasks).ids | page_ids(manager, member)
    growth = Growth(manager, ids, run_tasks)
    api, pages = growth.api, pages_as(manager)
    growth.grow(1)
    few, few_rows = measure(api, pages, ids)

    growth.grow(2)
    growth.grow(3)
    more, more_rows = measure(api, pages, ids)

    grown = {key: (few[key], more[key]) for key in few if more[key] > few[key]}
    assert {
        key: counts
        for key, counts in grown.items()
        if key[0] not in PER_CLUB | PER_UPLOAD | PER_GAME
    } == {}
    # A list that did not grow has not been put to the test.
    same = {route for route in few_rows if more_rows[route] <= few_rows[route]}
    assert {route.rpartition("/")[2] for route in same} == FIXED_LENGTH
