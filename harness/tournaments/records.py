"""Reads what a finished tournament left behind, from the API and from the database."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from harness.processes import LiveClub, wait_for

_HANDS = """
    SELECT link.event_id, hand.public_id, link.number, live.round,
        (SELECT max(made_at) FROM tables_actionrow WHERE live_id = live.hand_id)
    FROM tables_livehand live
    JOIN hands_hand hand ON hand.id = live.hand_id
    JOIN leagues_eventtable link ON link.table_id = live.table_id
"""
_STAYS = """
    SELECT link.event_id, player_id, link.number, seat, sat_at, left_at FROM tables_sitting sitting
    JOIN leagues_eventtable link ON link.table_id = sitting.table_id
    ORDER BY sat_at
"""


class PlayedHand(NamedTuple):
    """A hand as the API gives it, with its table's number and its round of hand for hand."""

    json: dict[str, Any]
    table: int
    round: int
    began: datetime
    ended: datetime

    @property
    def losers(self) -> list[dict[str, Any]]:
        """The seats that lost their last chip."""
        return [seat for seat in self.json["seats"] if not seat["stack"]]

    @property
    def big_blind_seat(self) -> int:
        return next(int(post["seat"]) for post in self.json["posts"] if post["type"] == "big_blind")


class Stay(NamedTuple):
    """A player's time in one seat."""

    player: str
    table: int
    seat: int
    began: datetime
    ended: datetime | None


@dataclass
class Record:
    """Holds a tournament's event, log, hands, stays and standings, each in the order of time."""

    event: dict[str, Any]
    log: list[dict[str, Any]]
    hands: list[PlayedHand]
    stays: list[Stay]
    standings: list[dict[str, Any]]

    @property
    def changes_of_seat(self) -> int:
        """The number of times that a player changed seats, for any reason."""
        return len(self.stays) - len(self.event["results"])

    @property
    def moves(self) -> int:
        """The number of moves that balanced the tables."""
        return sum(step["type"] == "move" for step in self.log)


def read_record(
    event_id: str, get: Callable[[str], Any], sql: Callable[[str], list[Any]]
) -> Record:
    """Read a tournament with `get`, which gives an API path's JSON, and `sql`, which gives rows."""

    def own(statement: str) -> list[Any]:
        return [row for event, *row in sql(statement) if _id(event) == event_id]

    event = get(f"/events/{event_id}")
    [(log,)] = own("SELECT id, log FROM leagues_event")
    hands = [
        PlayedHand(hand, table, round, _time(hand["started_at"]), _time(ended))
        for hand_id, table, round, ended in own(_HANDS)
        for hand in [get(f"/hands/{_id(hand_id)}")]
    ]
    stays = [
        Stay(_id(player), table, seat, _time(began), ended and _time(ended))
        for player, table, seat, began, ended in own(_STAYS)
    ]
    return Record(
        event,
        json.loads(log) if isinstance(log, str) else log,
        sorted(hands, key=lambda hand: hand.began),
        stays,
        get(f"/seasons/{event['season']}/standings?limit=1000")["results"],
    )


def record_on_server(club: LiveClub, event_id: str) -> Record:
    """Read a tournament that has been won, once its tables are closed and its hands settled."""
    busy = "SELECT 1 FROM leagues_event WHERE needs_conducting UNION ALL "
    busy += "SELECT 1 FROM hands_hand WHERE status = 'complete'"
    wait_for(lambda: not club.site.sql(busy), 120, "the tables to close and the hands to settle")
    return read_record(
        event_id, lambda path: club.api.get(path).raise_for_status().json(), club.site.sql
    )


def _id(stored: UUID | bytes) -> str:
    return str(UUID(bytes=stored) if isinstance(stored, bytes) else stored)


def _time(stored: object) -> datetime:
    """Return a time as either database or the API gives it. SQLite's are in UTC, unmarked."""
    time = datetime.fromisoformat(str(stored))
    return time if time.tzinfo else time.replace(tzinfo=UTC)
