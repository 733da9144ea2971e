"""PokerNow's JSON export for tests. Bob downloaded it."""

import json

from tests.poker.formats.pokernow import logs

BLINDS = [{"type": 3, "seat": 4, "value": 5}, {"type": 2, "seat": 7, "value": 10}]
STEAL = [
    *BLINDS,
    {"type": 8, "seat": 1, "value": 30},
    {"type": 11, "seat": 4},
    {"type": 11, "seat": 7},
    {"type": 16, "seat": 1, "value": 20},
    {"type": 15},
    {"type": 10, "seat": 1, "value": 25},
]


def hand(events, **fields):
    players = [
        {"id": "id-Ann", "seat": 1, "name": "Ann", "stack": 500},
        {"id": "id-Bob", "seat": 4, "name": "Bob", "stack": 500, "hand": ["Jd", "3c"]},
        {"id": "id-Cy", "seat": 7, "name": "Cy", "stack": 500},
    ]
    return {
        "id": "hand00000001",
        "gameType": "th",
        "cents": False,
        "smallBlind": 5,
        "bigBlind": 10,
        "dealerSeat": 1,
        "startedAt": round(logs.OPENING.timestamp() * 1000) + 1000,
        "players": players,
        "events": [{"payload": event} for event in events],
    } | fields


def export(*hands):
    return json.dumps({"playerId": "id-Bob", "gameId": "friday", "hands": hands}, indent=1)
