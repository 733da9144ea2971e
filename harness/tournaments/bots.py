"""Bots that each play one entry of a dealt tournament, by its token and its event stream."""

import json
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from random import Random
from typing import Any, Final
from urllib.parse import urlsplit

from harness.bot_tables import Client
from harness.processes import LiveClub, wait_for

STACK: Final = 1000
_IDLE_SECONDS: Final = 2
"""A connection that has been idle for longer is not used again, as the server may close it."""


@dataclass(frozen=True)
class Style:
    """How the bots play. The chances are of each decision."""

    all_in: float = 0.15
    call: float = 0.5
    think_seconds: float = 0
    """The mean time that a bot takes to answer."""


def choose(legal: Sequence[dict[str, Any]], style: Style, chance: Random) -> dict[str, Any]:
    """Pick one of a turn's legal options, without looking at the cards."""
    options = {option["type"]: option for option in legal}
    wager = options.get("bet") or options.get("raise")
    if wager and chance.random() < style.all_in:
        return {"type": wager["type"], "to": wager["max"]}
    if "call" in options and chance.random() < style.call:
        return {"type": "call"}
    return {"type": next(kind for kind in ("check", "fold", "show") if kind in options)}


def event_settings(*, seats: int, **settings: Any) -> dict[str, Any]:
    """Return the body that makes a quick dealt tournament, in which a lost turn stalls play."""
    levels = [{"small_blind": 25 * 2**n, "big_blind": 50 * 2**n, "seconds": 4} for n in range(8)]
    return {
        "play": "dealt",
        "seats_per_table": seats,
        "stack": STACK,
        "levels": levels,
        "chips": [],
        "buy_in": 10,
        "prizes": {},
        "action_clock": 0,
        "deal_delay": 0,
        **settings,
    }


class BotTournament:
    """A dealt tournament in a new season, with a bot for each entry.

    The bots are spread over `urls`. With two, each listens to one server and acts at the other.
    """

    def __init__(
        self,
        club: LiveClub,
        urls: Sequence[str],
        *,
        bots: int,
        seats: int = 9,
        seed: int = 0,
        style: Style | None = None,
        **settings: Any,
    ) -> None:
        self.club, self.style = club, style or Style()
        season = self._post(f"/clubs/{club.slug}/seasons", {"name": f"Bots {seed}"})
        body = event_settings(seats=seats, season=season["id"], **settings)
        self.id: str = self._post(f"/clubs/{club.slug}/events", body)["id"]
        self.path = f"/events/{self.id}"
        self.stop = threading.Event()
        self.acted_at: dict[str, float] = {}
        """By hand, when its latest action was sent."""
        self.turn_seconds: list[float] = []
        """The time from each action to the next `turn` event of its hand."""
        self.bots = [
            Bot(self, f"Bot {n + 1}", urls[n % len(urls)], urls[(n + 1) % len(urls)], seed)
            for n in range(bots)
        ]
        self._runs: list[Future[None]] = []

    def enter(self, name: str) -> str:
        """Enter a player, and return the entry's token."""
        return str(self._post(f"{self.path}/entries", {"player": name})["token"])

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Start the clock, and keep each bot playing on a thread until the block ends."""
        with ThreadPoolExecutor(len(self.bots)) as pool:
            self._runs = [pool.submit(bot.play) for bot in self.bots]
            try:
                wait_for(lambda: all(bot.has_listened for bot in self.bots), what="the streams")
                self._post(f"{self.path}/clock", {"action": "start"})
                yield
            finally:
                self.stop.set()
        self.players_left()

    def players_left(self) -> int:
        """Return how many bots have yet to be told their place, or raise what stopped one."""
        for run in self._runs:
            if run.done():
                run.result()
        return sum(bot.place is None for bot in self.bots)

    def wait_until(self, *, players_left: int, patience: float = 60) -> None:
        """Wait until so few are left. Raise TimeoutError if nobody goes out for too long."""
        while (before := self.players_left()) > players_left:
            what = f"one of {before} players to go out"
            wait_for(lambda: self.players_left() < before, patience, what)

    def failures(self) -> Counter[str]:
        return sum((bot.client.failures for bot in self.bots), Counter[str]())

    def _post(self, path: str, body: object) -> Any:
        answer = self.club.api.post(path, json=body)
        if answer.is_error:
            raise RuntimeError(f"POST {path} got {answer.status_code}: {answer.text}")
        return answer.json()


class Bot:
    """Plays one entry. A stream that is cut or refused counts among its client's failures."""

    def __init__(
        self, tournament: BotTournament, name: str, stream_url: str, action_url: str, seed: int
    ) -> None:
        self.name, self.client = name, Client(action_url)
        self.place: int | None = None
        self.has_listened = False
        self._tournament, self._stream_url = tournament, stream_url
        self._token, self._chance = tournament.enter(name), Random(f"{seed} {name}")
        self._answered: tuple[str, int] | None = None
        self._idle_since = 0.0

    def play(self) -> None:
        with closing(self.client):
            while not (self.place or self._tournament.stop.is_set()):
                try:
                    self._listen()
                except (ConnectionError, HTTPException) as error:
                    self.client.failures[f"stream {type(error).__name__}"] += 1
                    time.sleep(0.5)

    def _listen(self) -> None:
        path, name = f"/api/v1{self._tournament.path}/seat/events", b""
        with closing(HTTPConnection(urlsplit(self._stream_url).netloc, timeout=60)) as connection:
            connection.request("GET", path, None, {"Authorization": f"Bearer {self._token}"})
            stream = connection.getresponse()
            if stream.status != 200:
                raise RuntimeError(f"A stream got {stream.status}: {stream.read()!r}")
            self.has_listened = True
            for line in stream:
                if self._tournament.stop.is_set() or not line.endswith(b"\n"):
                    break
                field, _, value = line.rstrip().partition(b": ")
                if field == b"event":
                    name = value
                elif field == b"data" and name == b"turn":
                    self._answer(json.loads(value))
                elif field == b"data" and name == b"seat":
                    self.place = json.loads(value)["place"]
        if not (self.place or self._tournament.stop.is_set()):
            raise ConnectionAbortedError("The stream ended before it gave a place.")

    def _answer(self, turn: dict[str, Any]) -> None:
        tournament, hand = self._tournament, turn["hand"]
        # A stream that is opened again may repeat the turn.
        if self._answered == (hand, turn["number"]):
            return
        self._answered = hand, turn["number"]
        if hand in tournament.acted_at:
            tournament.turn_seconds.append(time.perf_counter() - tournament.acted_at[hand])
        if tournament.stop.wait(self._chance.uniform(0.5, 1.5) * tournament.style.think_seconds):
            return
        if time.monotonic() - self._idle_since > _IDLE_SECONDS:
            self.client.close()
        action = {"number": turn["number"], "seat": turn["seat"]}
        action |= choose(turn["legal"], tournament.style, self._chance)
        tournament.acted_at[hand] = time.perf_counter()
        self.client.call("POST", f"/hands/{hand}/actions", self._token, action)
        self._idle_since = time.monotonic()
