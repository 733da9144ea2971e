"""A table driven through the API, as its clients would."""

from tests.support.cast import api_as

NAMES = ("Ann", "Bob", "Cyd", "Dan", "Eva", "Fay", "Gus", "Hal", "Ida", "Jan")


def answer(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


class Table:
    """`stacks` is by seat, or a list for seats 1, 2 and so on. None is the table's own stack."""

    def __init__(self, api, stacks=(None,) * 3, *, slug="riverside", mode="dealt", **settings):
        self.api, self.tokens, self.clients = api, {}, {}
        body = {"name": "Kitchen", "mode": mode, **settings}
        self.id = answer(api.post(f"/api/v1/clubs/{slug}/tables", body), 201)["id"]
        self.url = f"/api/v1/tables/{self.id}"
        for seat, stack in stacks.items() if isinstance(stacks, dict) else enumerate(stacks, 1):
            self.sit(seat, **({"stack": stack} if stack else {}))

    @classmethod
    def existing(cls, api, table_id):
        """Return a table that something else has opened."""
        table = cls.__new__(cls)
        table.api, table.tokens, table.clients = api, {}, {}
        table.id, table.url = table_id, f"/api/v1/tables/{table_id}"
        return table

    def sit(self, seat, **body):
        body = {"seat": seat, "player": NAMES[seat - 1], **body}
        self.tokens[seat] = answer(self.api.post(f"{self.url}/seats", body), 201)["token"]
        self.clients[seat] = api_as(self.tokens[seat])

    def change(self, **settings):
        return answer(self.api.patch(self.url, settings))

    def change_seat(self, seat, **choices):
        return answer(self.clients[seat].patch(f"{self.url}/seats/{seat}", choices))

    def deal(self, **body):
        self.hand = answer(self.api.post(f"{self.url}/hands", body), 201)
        self.hand_url = f"/api/v1/hands/{self.hand['id']}"
        return self.hand

    def follow_latest_hand(self):
        """Take up the hand that the table has dealt by itself."""
        latest = answer(self.api.get(f"{self.url}/view"))["hand"]
        self.hand_url = f"/api/v1/hands/{latest}"
        return self.read()

    def send(self, kind, to=None, *, api=None, **body):
        """Submit the next action, by default for the seat that is to act, with its token."""
        seat = None if kind in ("board", "win", "win_low", "undo") else self.hand["to_act"]
        body = {"number": self.hand["next_number"], "seat": seat, "type": kind, "to": to, **body}
        api = api or (self.api if body.get("ruling") else self.clients.get(body["seat"], self.api))
        return api.post(f"{self.hand_url}/actions", body)

    def act(self, kind, to=None, **body):
        self.hand = answer(self.send(kind, to, **body), 201)
        return self.hand

    def play(self, text):
        """Actions such as `call, raise 30, board AsKsQs, show 2c2d`."""
        for step in text.split(", "):
            kind, _, what = step.partition(" ")
            self.act(
                kind, **({"to": int(what)} if what.isdigit() else (what and {"cards": what}) or {})
            )
        return self.hand

    def fold_round(self):
        while self.hand["status"] == "playing":
            self.act("fold")
        return self.hand

    def check_down(self):
        while self.hand["awaiting"] == "decision":
            self.act(self.hand["legal"][1]["type"])
        return self.hand

    def read(self, api=None):
        self.hand = answer((api or self.api).get(self.hand_url))
        return self.hand

    @property
    def seats(self):
        return {seat["seat"]: seat for seat in answer(self.api.get(self.url))["seats"]}

    @property
    def stacks(self):
        return {number: seat["stack"] for number, seat in self.seats.items()}

    @property
    def ledger(self):
        entries = answer(self.api.get(f"{self.url}/ledger"))["results"]
        return [(entry["seat"], entry["kind"], entry["amount"]) for entry in entries]

    @property
    def log(self):
        return answer(self.api.get(f"{self.hand_url}/actions"))["results"]


def posts(hand):
    return [(post["type"], post["seat"], post["amount"]) for post in hand["posts"]]


def by_seat(hand, field):
    return {seat["seat"]: seat[field] for seat in hand["seats"]}
