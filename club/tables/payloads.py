"""A table, its log and its deck as the API and the event stream give them."""

from typing import Any

from club.hands.payloads import action_json
from club.tables.models import ActionRow, LedgerEntry, LiveHand, Sitting, Table
from club.tables.selectors import hand_in_play
from poker.cards.deck import card_name
from poker.engine.amounts import to_number
from poker.engine.positions import positions
from poker.history.packing import unpack
from poker.history.record import HandRecord
from poker.table.commitments import commit, reveal

_AMOUNTS = ("small_blind", "big_blind", "ante", "big_blind_ante", "stack", "chip")
_SETTINGS = (
    *("name", "mode", "kind", "currency", "size", "betting", "max_raises", "straddle"),
    *("run_twice", "dead_button", "new_players_post", "house_rules", "showdown", "clock"),
    *("tokens_deal", "highlight", "estimated", "is_closed"),
)
_SEAT_FLAGS = (
    *("is_away", "is_leaving", "is_new", "is_personal", "missed_small_blind"),
    *("missed_big_blind", "waits_for_big_blind", "straddles"),
)


def table_json(table: Table, seated: list[Sitting]) -> dict[str, Any]:
    live, in_play = table.current, hand_in_play(table)
    named = position_names(table)
    return {
        "id": str(table.pk),
        "club": table.club.slug,
        "night": str(table.night_id) if table.night_id else None,
        **{name: getattr(table, name) for name in _SETTINGS},
        **{name: to_number(getattr(table, name)) for name in _AMOUNTS},
        "created_at": table.created_at.isoformat(),
        "button": table.markers[0] if table.markers else None,
        "hand": str(live.hand.public_id) if live else None,
        "is_playing": in_play is not None,
        "deadline": deadline_json(in_play),
        "seats": [seat_json(sitting, named.get(str(sitting.pk))) for sitting in seated],
    }


def position_names(table: Table) -> dict[str, str]:
    """By sitting id, the positions of the hand in play or last played (B27)."""
    live = table.current
    if live is None:
        return {}
    named = positions(unpack(live.hand.log))
    return {live.occupants[str(seat)][0]: name for seat, name in named.items()}


def seat_json(sitting: Sitting, position: str | None = None) -> dict[str, Any]:
    return {
        "seat": sitting.seat,
        "player": str(sitting),
        "player_id": str(sitting.player.current_id),
        "stack": to_number(sitting.stack),
        "position": position,
        "has_left": sitting.left_at is not None,
        **{name: getattr(sitting, name) for name in _SEAT_FLAGS},
    }


def entry_json(entry: LedgerEntry) -> dict[str, Any]:
    return {
        "seat": entry.sitting.seat,
        "player": str(entry.sitting),
        "kind": entry.kind,
        "amount": to_number(entry.amount),
        "hand": str(entry.hand.public_id) if entry.hand else None,
        "at": entry.made_at.isoformat(),
    }


def row_json(row: ActionRow) -> dict[str, Any]:
    action = row.action
    return {
        "number": row.number,
        "origin": row.kind,
        **(action_json(action) if action else {"type": row.kind, "seat": None}),
        "at": row.made_at.isoformat(),
    }


def log_json(row: ActionRow, *, with_authors: bool) -> dict[str, Any]:
    """Login names, and what was said of a correction, are not for the public."""
    return row_json(row) | {
        "by": str(row.member) if with_authors and row.member else None,
        "reason": row.reason if with_authors and row.reason else None,
    }


def deadline_json(live: LiveHand | None) -> str | None:
    return live.deadline.isoformat() if live and live.deadline else None


def deal_json(live: LiveHand) -> dict[str, Any]:
    """What is published as a hand is dealt: the draw for the button, and the deck's hashes."""
    return {
        "draw": [
            [{"seat": seat, "card": drawn[str(seat)]} for seat in sorted(map(int, drawn))]
            for drawn in live.draw
        ],
        "commitments": commit(tuple(bytes(live.deck)), bytes(live.secret)),
    }


def deck_json(live: LiveHand, seen: HandRecord) -> dict[str, Any]:
    """With the salt of each card in the viewer's record, and of no other."""
    groups = [*seen.known_cards().values(), *seen.boards()] if live.deck else []
    openings = reveal(tuple(bytes(live.deck)), bytes(live.secret), [c for g in groups for c in g])
    cards = [
        {"place": place, "card": card_name(card), "salt": salt} for place, card, salt in openings
    ]
    return deal_json(live) | {"cards": cards}
