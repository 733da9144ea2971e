"""Gives each hand the key by which a second export of it is recognised.

No private card enters a key, so no key can betray one.
"""

from collections import Counter
from datetime import datetime, time
from hashlib import blake2b
from uuid import UUID

from poker.engine.actions import BOARD, FOLD, MUCK, RUN_ONCE, RUN_TWICE, SHOW, WINS
from poker.history.record import HandRecord, Source

_AFTER_PLAY = frozenset({SHOW, MUCK, *WINS, RUN_TWICE, RUN_ONCE})


def site_key(club_id: UUID, site: str, number: str) -> int:
    """Return the key of a hand whose number is unique at its site."""
    return _digest(club_id, f"{site}\n{number}")


def play_fingerprint(public: HandRecord) -> str:
    """Return what every export of a hand agrees on: its seats, stacks, bets and boards."""
    seats = sorted([(seat.number, seat.stack) for seat in public.seats])
    posts = sorted([(seat, amount) for _, seat, amount in public.posts if amount])
    actions = [
        (each.board, *each.cards)
        if each.kind == BOARD
        else (each.seat, -1 if each.kind == FOLD else each.to or each.adds)
        for each in public.actions
        if each.kind not in _AFTER_PLAY
    ]
    return f"{seats}{posts}{actions}"


def has_ambiguous_key(source: Source) -> bool:
    """Say whether another hand may have this one's key, as it has no id and no time of day."""
    if source.id_is_global and source.hand_id:
        return False
    return source.started_at is None or source.started_at.time() == time()


def second_of(moment: datetime) -> int:
    """Return the time in whole seconds, since only some formats keep milliseconds."""
    return int(moment.timestamp())


def next_key(key: int) -> int:
    """Return the key to try next when a different hand has this ambiguous one."""
    return (key + 1) % 2**63


class KeyMaker:
    """Makes the keys of one file's hands, which must be passed in the file's order."""

    def __init__(self, club_id: UUID) -> None:
        self._club_id = club_id
        self._unnumbered: Counter[str] = Counter()

    def key_of(self, public: HandRecord) -> int:
        source = public.source
        if source.id_is_global and source.hand_id:
            return site_key(self._club_id, source.site, source.hand_id)
        started = source.started_at and second_of(source.started_at)
        fingerprint = f"{started}{play_fingerprint(public)}"
        if has_ambiguous_key(source):
            # Where stacks are reset, many hands are played exactly alike.
            fingerprint += f"{[seat.name for seat in public.seats]}{source.hand_id}"
            if source.hand_id is None:
                self._unnumbered[fingerprint] += 1
                fingerprint += str(self._unnumbered[fingerprint])
        return _digest(self._club_id, fingerprint)


def _digest(club_id: UUID, text: str) -> int:
    data = club_id.bytes + text.encode(errors="replace")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
