"""A small club with a row in every table, made through a real server.

A release freezes it, so it must answer alike on any later day. Every clock, webhook and table that
deals by itself is left paused, and whatever expires does so long ago or far ahead.
"""

from dataclasses import dataclass, field

from harness.processes import Site

SLUG = "riverside"
CLUB = f"/clubs/{SLUG}"
LONG_AGO, FAR_AHEAD = "2020-01-01 00:00:00", "2200-01-01 00:00:00"


@dataclass
class Sample:
    """What the parts of the sample share while they fill it."""

    site: Site
    tokens: dict[str, str] = field(default_factory=dict)
    """By the viewer's name. The first is the manager's."""
    ids: dict[str, list] = field(default_factory=dict)
    """The values of each path parameter that are worth asking about."""
    pages: list[str] = field(default_factory=list)
    """The addresses that open with no login."""

    def __post_init__(self):
        self._api = self.site.api()

    def send(self, method, path, body=None, *, by="Mara", status=None, **options):
        """Return the answer's JSON. `by` is a viewer's name, a token, or None for a visitor."""
        headers = {"Authorization": f"Bearer {self.tokens.get(by, by)}"} if by else {}
        headers |= options.pop("headers", {})
        answer = self._api.request(method, path, json=body, headers=headers, **options)
        assert answer.status_code == status if status else answer.is_success, (path, answer.text)
        assert "Burncard-Ignored" not in answer.headers, (path, answer.headers["Burncard-Ignored"])
        return answer.json() if answer.content else None

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.send("POST", path, body, **options)

    def listed(self, path):
        return self.get(path)["results"]

    def players(self):
        return {each["name"]: each["id"] for each in self.listed(f"{CLUB}/players")}

    def ask_about(self, kind, thing):
        """Note a thing for the questions, and return its path."""
        self.ids.setdefault(f"{kind}_id", []).append(thing["id"])
        return f"/{kind}s/{thing['id']}"

    def share(self, path, body=None, **options):
        """Make a link, note its address, and return its token."""
        link = self.post(path, body, **options)
        self.pages.append(link["url"].removeprefix(self.site.url))
        self.ids.setdefault("token", []).append(link["url"].rpartition("/")[2])
        return self.ids["token"][-1]

    def play_out(self, hand, choose):
        """Play a dealt hand to its end. `choose` takes the legal actions by type."""
        while hand["status"] == "playing":
            action = choose({each["type"]: each for each in hand["legal"]})
            action |= {"number": hand["next_number"], "seat": hand["to_act"]}
            hand = self.post(f"/hands/{hand['id']}/actions", action)
        return hand


def check_down(legal):
    return {"type": next(each for each in ("check", "call", "show", "run_twice") if each in legal)}


def go_all_in(legal):
    return {"type": "raise", "to": legal["raise"]["max"]} if "raise" in legal else check_down(legal)


def fold(legal):
    return {"type": "fold"}
