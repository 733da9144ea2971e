"""A bot for a dealt table, with nothing but the standard library. Make `decide` your own.

    python bot.py TABLE_URL SEAT TOKEN [--deal HANDS]

It plays until it leaves its seat or the table is closed. See docs/reference/bots.md.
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
    ranks = [card[0] for card in cards + hand["board"]]
    has_pair = any(ranks.count(rank) > 1 for rank in ranks[:2])
    wager = legal.get("bet") or legal.get("raise")
    if wager and has_pair and random.random() < 0.5:
        return {"type": wager["type"], "to": wager["min"]}
    if "call" in legal and (has_pair or {"A", "K"} & {*ranks[:2]} or random.random() < 0.2):
        return {"type": "call"}
    return {"type": next(kind for kind in ("check", "fold", "show", "run_once") if kind in legal)}


def post(url: str, token: str, body: object) -> Any:
    """The answer, or None for a refusal. Sending again is safe, so it tries until there is one."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    if not url.endswith("/actions"):  # an action's number does the same job
        headers["Idempotency-Key"] = uuid.uuid4().hex
    while True:
        try:
            with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=30) as answer:
                return json.load(answer)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500 and error.code != 429:
                print(json.load(error)["detail"], file=sys.stderr)
                return None
        time.sleep(1)


def events(table_url: str, token: str) -> Iterator[tuple[str, Any]]:
    """Each event's name and data. After a break it resumes where it was."""
    event = {"id": ""}
    while True:
        headers = {"Authorization": f"Bearer {token}", "Last-Event-ID": event["id"]}
        try:
            with urlopen(Request(f"{table_url}/events", None, headers), timeout=60) as stream:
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


def play(table_url: str, seat: int, token: str, hands_to_deal: int = 0) -> None:
    api = table_url.partition("/tables/")[0]
    hand = dealt = None
    is_broke = False
    for name, data in events(table_url, token):
        if name == "hand":
            hand = data
        elif name == "turn":
            action = {"number": data["number"], "seat": seat, **decide(hand, seat)}
            post(f"{api}/hands/{data['hand']}/actions", token, action)
        elif name == "table":
            was_broke = is_broke
            is_broke = any(each["seat"] == seat and not each["stack"] for each in data["seats"])
            if is_broke and not was_broke:
                post(f"{table_url}/seats/{seat}/rebuys", token, {})
            if data["is_playing"] or (dealt and dealt["id"] != data["hand"]):
                continue
            if hands_to_deal and (dealt := post(f"{table_url}/hands", token, {})):
                hands_to_deal -= 1
            elif dealt and not hands_to_deal:
                return


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play a seat at a dealt Burncard table.")
    parser.add_argument("table_url", help="such as http://127.0.0.1:8000/api/v1/tables/ID")
    parser.add_argument("seat", type=int)
    parser.add_argument("token", help="the seat's token")
    parser.add_argument("--deal", type=int, default=0, metavar="HANDS", help="deal, then stop")
    given = parser.parse_args()
    play(given.table_url, given.seat, given.token, given.deal)
