"""Compares an arriving hand with the one that has its key.

Only public logs are compared, and the uploader's cards with their own earlier ones, so that
nothing in a report depends on a card that the uploader may not see.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from enum import Enum, auto
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from club.hands.importing.keys import is_loose, next_key, play_of, second_of
from club.hands.importing.prepare import Arrival
from club.hands.models import Hand, Import, ImportLink
from club.hands.models.cards import unpack_cards
from poker.audit.settling import audit
from poker.cards.deck import UNKNOWN, Cards
from poker.history.packing import unpack
from poker.history.record import HandRecord

_MOST_ALIKE = 50


class Match(Enum):
    SAME = auto()
    FULLER = auto()
    """The same hand, with cards shown or a bounty paid after the earlier export was taken."""
    DIFFERENT = auto()


class LinkRow(NamedTuple):
    hand_id: int
    upload_id: int
    reading: int
    hero: int
    cards: bytes
    unplaced: bytes
    holdings: str
    log: str


@dataclass(slots=True)
class Stored:
    pk: int
    log: str
    table_id: UUID | None = None
    labels: dict[str, str] | None = None
    first_upload: int | None = None
    own_links: dict[int, LinkRow] = field(default_factory=dict)
    """By import: those of this uploader."""


class Shelf:
    """The stored hands that a batch may meet, by key."""

    def __init__(self, upload: Import, arrivals: Sequence[Arrival]) -> None:
        self._upload = upload
        self.hands = self._fetch([each.key for each in arrivals])
        self._follow_conversions([each for each in arrivals if each.key not in self.hands])

    def find(self, arrival: Arrival) -> tuple[Stored | None, Match]:
        """The hand that has the arrival's key, which moves on past any mere look-alike."""
        stored, match = self.hands.get(arrival.key), Match.DIFFERENT
        for _ in range(_MOST_ALIKE):
            if stored is None:
                break
            match = _compare(stored.log, arrival)
            if not is_loose(arrival.public):
                break
            if match is not Match.DIFFERENT and _fits_own_cards(stored, arrival):
                break
            arrival.key = next_key(arrival.key)
            if arrival.key not in self.hands:
                self.hands |= self._fetch([arrival.key])
            stored, match = self.hands.get(arrival.key), Match.DIFFERENT
        return stored, match

    def _follow_conversions(self, arrivals: list[Arrival]) -> None:
        """A converter, ours too, may give a hand another site and id; its second and play stay."""
        timed: dict[int, list[Arrival]] = defaultdict(list)
        spans: dict[tuple[str, date], list[int]] = defaultdict(list)
        for each in arrivals:
            if each.started_at and each.started_at.time() != time():
                timed[second := second_of(each.started_at)].append(each)
                spans[each.public.source.site, each.night].append(second)
        during = [
            Q(club=self._upload.club_id, started_at__range=_span(seconds)) & ~Q(site=site)
            for (site, _), seconds in spans.items()
        ]
        if not during:
            return
        others = Hand.objects.filter(Q(*during, _connector=Q.OR))
        rows = others.values_list("key", "started_at", "site")
        alike = [(key, at, site) for key, at, site in rows if key and second_of(at) in timed]
        self.hands |= self._fetch([key for key, _, _ in alike])
        for key, started_at, site in alike:
            for each in timed[second_of(started_at)]:
                is_foreign = each.public.source.site != site
                if is_foreign and _compare(self.hands[key].log, each) is not Match.DIFFERENT:
                    each.key = key

    def _fetch(self, keys: Iterable[int]) -> dict[int, Stored]:
        rows = Hand.objects.filter(key__in=keys).values_list(
            "key", "pk", "log", "table_id", "labels"
        )
        found = {key or 0: Stored(*rest) for key, *rest in rows}  # type: ignore[arg-type]
        by_pk = {each.pk: each for each in found.values()}
        links = ImportLink.objects.filter(hand__in=by_pk).order_by("-upload_id")
        for member_id, *values in links.values_list("upload__member", *LinkRow._fields):
            link = LinkRow(*values)
            by_pk[link.hand_id].first_upload = link.upload_id
            if member_id == self._upload.member_id:
                by_pk[link.hand_id].own_links[link.upload_id] = link
        return found


def _span(seconds: list[int]) -> tuple[datetime, datetime]:
    return datetime.fromtimestamp(min(seconds), UTC), datetime.fromtimestamp(max(seconds) + 1, UTC)


def _compare(log: str, arrival: Arrival) -> Match:
    if log == arrival.log:
        return Match.SAME
    old, new = unpack(log), arrival.public
    if play_of(old) != play_of(new) or _clash(old.shown_cards(), new.shown_cards()):
        return Match.DIFFERENT
    (old_status, old_won), (new_status, new_won) = _outcome(old), _outcome(new)
    if old_won != new_won:
        return Match.DIFFERENT
    is_fuller = old_status == new_status and _afterwards(new) > _afterwards(old)
    return Match.FULLER if is_fuller else Match.SAME


def is_shorter(log: str, arrival: Arrival) -> bool:
    """Whether the stored log has more after the play than the arrival has."""
    return _afterwards(unpack(log)) > _afterwards(arrival.public)


def fullest(logs: Iterable[str]) -> str:
    return max(logs, key=lambda log: len(_afterwards(unpack(log))))


def _outcome(record: HandRecord) -> tuple[str, dict[int, int] | None]:
    verdict = audit(record)
    payout = verdict.stated or verdict.payout
    return verdict.status, payout.won if payout else None


def _afterwards(record: HandRecord) -> set[tuple[int, int | None]]:
    """Each card shown, and each seat that gained or lost outside the pot."""
    shown = record.shown_cards()
    cards = {(seat, card) for seat in shown for card in shown[seat] if card != UNKNOWN}
    return {*cards, *[(seat, None) for seat in (record.claim.outside if record.claim else ())]}


def _fits_own_cards(stored: Stored, arrival: Arrival) -> bool:
    cards = unpack_cards(arrival.cards)
    return not any(_clash(unpack_cards(link.cards), cards) for link in stored.own_links.values())


def _clash(first: Mapping[int, Cards], second: Mapping[int, Cards]) -> bool:
    return any(
        len({*first[seat], *second[seat]} - {UNKNOWN}) > max(len(first[seat]), len(second[seat]))
        for seat in first.keys() & second.keys()
    )
