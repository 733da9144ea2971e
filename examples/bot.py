"""A bot for a dealt table, with nothing but the standard library. Make `decide` your own.

    python bot.py TABLE_URL SEAT TOKEN [--deal HANDS]
    python bot.py EVENT_URL TOKEN

At a table it plays until it leaves its seat or the table is closed. In a tournament it plays
wherever it is moved, and prints its place. See docs/reference/bots.md.
"""

import argparse
import json
import random
import sys
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def decide(hand: Any, seat: int) -> dict[str, Any]:
    """Raise with a pair, call with an ace or a king, and now and then for no reason."""
    legal = {option["type"]: option for option in hand["legal"]}
    cards = next(each["cards"] for each in hand["seats"] if each["seat"] == seat)
    own, board = [card[0] for card in cards], [card[0] for card in hand["board"]]
    has_pair = any((own + board).count(rank) > 1 for rank in own)
    wager = legal.get("bet") or legal.get("raise")
    if wager and has_pair and random.random() < 0.5:
        return {"type": wager["type"], "to": wager["min"]}
    if "call" in legal and (has_pair or {"A", "K"} & {*own} or random.random() < 0.2):
        return {"type": "call"}
    return {"type": next(kind for kind in ("check", "fold", "show", "run_once") if kind in legal)}


def ask(url: str, token: str, body: object = None, method: str | None = None) -> Any:
    """Post the body, or get without one, until there is an answer. A refusal gives None."""
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    if data and not url.endswith("/actions"):  # an action's number does the same job
        headers["Idempotency-Key"] = uuid.uuid4().hex
    while True:
        try:
            with urlopen(Request(url, data, headers, method=method), timeout=30) as answer:
                return json.load(answer)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500 and error.code != 429:
                print(json.load(error)["detail"], file=sys.stderr)
                return None
        time.sleep(1)


def events(url: str, token: str) -> Iterator[tuple[str, Any]]:
    """Each event's name and data. After a break it resumes where it was."""
    event = {"id": ""}
    while True:
        headers = {"Authorization": f"Bearer {token}", "Last-Event-ID": event["id"]}
        try:
            with urlopen(Request(f"{url}/events", None, headers), timeout=60) as stream:
                for line in stream:
                    field, _, value = line.decode().rstrip("\n").partition(": ")
                    event[field] = value
                    if field == "data" and line.endswith(b"\n"):
                        yield event["event"], json.loads(value)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code == 401:
                sys.exit(json.load(error)["detail"])
            if isinstance(error, HTTPError) and error.code == 404:
                print("This token has no seat at the table now.", file=sys.stderr)
                return
        time.sleep(1)


def come_back(api: str, table: Any, seat: int | None, token: str) -> None:
    """Sit in again, as two timeouts in a row sit a player out."""
    if any(each["seat"] == seat and each["is_away"] for each in table["seats"]):
        ask(f"{api}/tables/{table['id']}/seats/{seat}", token, {"is_away": False}, "PATCH")


def play(table_url: str, seat: int, token: str, hands_to_deal: int = 0) -> None:
    api = table_url.partition("/tables/")[0]
    hand = dealt = None
    is_broke = False
    for name, data in events(table_url, token):
        if name == "hand":
            hand = data
        elif name == "turn":
            action = {"number": data["number"], "seat": seat, **decide(hand, seat)}
            ask(f"{api}/hands/{data['hand']}/actions", token, action)
        elif name == "table":
            was_broke = is_broke
            is_broke = any(each["seat"] == seat and not each["stack"] for each in data["seats"])
            if is_broke and not was_broke:
                ask(f"{table_url}/seats/{seat}/rebuys", token, {})
            if data["is_playing"] or (dealt and dealt["id"] != data["hand"]):
                continue
            if hands_to_deal and (dealt := ask(f"{table_url}/hands", token, {})):
                hands_to_deal -= 1
            elif dealt and not hands_to_deal:
                return


def play_tournament(event_url: str, token: str) -> int | None:
    """Play an entry from table to table. Return its place, or None if it ends without one."""
    api = event_url.partition("/events/")[0]
    hand = seat = None
    for name, data in events(f"{event_url}/seat", token):
        if name == "hand":
            hand = data
        elif name == "table":
            come_back(api, data, seat, token)
        elif name == "seat" and data["table"]:
            seat = data["seat"]
        elif name == "turn":
            action = {"number": data["number"], "seat": data["seat"], **decide(hand, data["seat"])}
            ask(f"{api}/hands/{data['hand']}/actions", token, action)
        elif name == "seat":
            entry = ask(f"{event_url}/seat", token)
            if not entry or entry["place"] or entry["status"] not in ("planned", "running"):
                return entry["place"] if entry else None
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play at a dealt Burncard table or tournament.")
    parser.add_argument("url", help="such as http://127.0.0.1:8000/api/v1/tables/ID or events/ID")
    parser.add_argument("seat", type=int, nargs="?", help="at a table; a tournament draws it")
    parser.add_argument("token", help="the seat's token, or the entry's")
    parser.add_argument("--deal", type=int, default=0, metavar="HANDS", help="deal, then stop")
    given = parser.parse_intermixed_args()
    if "/events/" in given.url:
        place = play_tournament(given.url, given.token)
        # One write, so that bots that share a terminal keep their lines apart.
        sys.stdout.write(f"Place {place}\n" if place else "No place\n")
    elif given.seat is None:
        parser.error("a table needs a seat")
    else:
        play(given.url, given.seat, given.token, given.deal)
