"""What makes two records one hand. No private card enters a key, so no key can betray one."""

from collections import Counter
from datetime import datetime, time
from hashlib import blake2b
from uuid import UUID

from poker.engine.actions import BOARD, FOLD, MUCK, RUN_ONCE, RUN_TWICE, SHOW, WIN
from poker.history.record import HandRecord

_AFTER_PLAY = frozenset({SHOW, MUCK, WIN, RUN_TWICE, RUN_ONCE})


def site_key(club_id: UUID, site: str, number: str) -> int:
    return _digest(club_id, f"{site}\n{number}")


def play_of(public: HandRecord) -> str:
    """The seats, stacks, chips put in and boards: what every export of a hand agrees on."""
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


def is_loose(public: HandRecord) -> bool:
    """Whether different hands may share this one's key, since it has no id and no time of day."""
    source = public.source
    if source.id_is_global and source.hand_id:
        return False
    return source.started_at is None or source.started_at.time() == time()


def second_of(moment: datetime) -> int:
    """Some formats have milliseconds, and others drop them."""
    return int(moment.timestamp())


def next_key(key: int) -> int:
    """Where a loose hand goes when another has its key."""
    return (key + 1) % 2**63


class Keys:
    """Gives the key of each hand of one file in turn."""

    def __init__(self, club_id: UUID) -> None:
        self._club_id = club_id
        self._unnumbered: Counter[str] = Counter()

    def key_of(self, public: HandRecord) -> int:
        source = public.source
        if source.id_is_global and source.hand_id:
            return site_key(self._club_id, source.site, source.hand_id)
        started = source.started_at and second_of(source.started_at)
        fingerprint = f"{started}{play_of(public)}"
        if is_loose(public):
            # Where stacks are reset, many hands are played exactly alike.
            fingerprint += f"{[seat.name for seat in public.seats]}{source.hand_id}"
            if source.hand_id is None:
                self._unnumbered[fingerprint] += 1
                fingerprint += str(self._unnumbered[fingerprint])
        return _digest(self._club_id, fingerprint)


def _digest(club_id: UUID, text: str) -> int:
    data = club_id.bytes + text.encode(errors="replace")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
