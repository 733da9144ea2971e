"""Compares each uploaded hand with the stored one that has its key.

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

from club.hands.importing.bulk import many_numbers
from club.hands.importing.keys import has_ambiguous_key, next_key, play_fingerprint, second_of
from club.hands.importing.prepare import PreparedHand
from club.hands.models import Hand, Import, ImportLink
from club.hands.models.cards import unpack_cards
from poker.audit.settling import audit
from poker.cards.deck import UNKNOWN, Cards
from poker.history.packing import unpack
from poker.history.record import HandRecord

_MAX_LOOK_ALIKES = 50


class Match(Enum):
    SAME = auto()
    FULLER = auto()
    """It is the same hand, with cards shown or a bounty paid since the earlier export."""
    DIFFERENT = auto()


class LinkRow(NamedTuple):
    """The columns of an ImportLink."""

    hand_id: int
    upload_id: int
    reading: int
    hero: int
    cards: bytes
    unplaced: bytes
    holdings: str
    log: str


@dataclass(slots=True)
class StoredHand:
    """What matching needs to know of a hand that the club has already."""

    pk: int
    log: str
    table_id: UUID | None = None
    labels: dict[str, str] | None = None
    first_upload: int | None = None
    own_links: dict[int, LinkRow] = field(default_factory=dict)
    """These are the uploader's own links to the hand, by import id."""


class HandMatcher:
    """Fetches the stored hands that a batch may repeat, and compares the batch with them."""

    def __init__(self, upload: Import, prepared_hands: Sequence[PreparedHand]) -> None:
        self._upload = upload
        self.hands = self._fetch([each.key for each in prepared_hands])
        self._match_converted_hands([each for each in prepared_hands if each.key not in self.hands])

    def find(self, prepared: PreparedHand) -> tuple[StoredHand | None, Match]:
        """Return the stored hand with this hand's key, if any, and how the two compare.

        An ambiguous key is moved on, in place, past the hands that only look alike.
        """
        stored, match = self.hands.get(prepared.key), Match.DIFFERENT
        for _ in range(_MAX_LOOK_ALIKES):
            if stored is None:
                break
            match = _compare(stored.log, prepared)
            if not has_ambiguous_key(prepared.source):
                break
            if match is not Match.DIFFERENT and _fits_own_cards(stored, prepared):
                break
            prepared.key = next_key(prepared.key)
            if prepared.key not in self.hands:
                self.hands |= self._fetch([prepared.key])
            stored, match = self.hands.get(prepared.key), Match.DIFFERENT
        return stored, match

    def _match_converted_hands(self, prepared_hands: list[PreparedHand]) -> None:
        """Give each hand the key of a stored one from another site with the same second and play.

        A converter, ours too, may change a hand's site and id.
        """
        timed: dict[int, list[PreparedHand]] = defaultdict(list)
        spans: dict[tuple[str, date], list[int]] = defaultdict(list)
        for each in prepared_hands:
            if each.started_at and each.started_at.time() != time():
                timed[second := second_of(each.started_at)].append(each)
                spans[each.source.site, each.night].append(second)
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
                is_foreign = each.source.site != site
                if is_foreign and _compare(self.hands[key].log, each) is not Match.DIFFERENT:
                    each.key = key

    def _fetch(self, keys: list[int]) -> dict[int, StoredHand]:
        rows = Hand.objects.filter(key__in=many_numbers(keys)).values_list(
            "key", "pk", "log", "table_id", "labels"
        )
        found = {key or 0: StoredHand(*rest) for key, *rest in rows}  # type: ignore[arg-type]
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


def _compare(log: str, prepared: PreparedHand) -> Match:
    if log == prepared.row.log:
        return Match.SAME
    old, new = unpack(log), prepared.public
    if play_fingerprint(old) != play_fingerprint(new):
        return Match.DIFFERENT
    if _cards_clash(old.shown_cards(), new.shown_cards()):
        return Match.DIFFERENT
    (old_status, old_won), (new_status, new_won) = _outcome(old), _outcome(new)
    if old_won != new_won:
        return Match.DIFFERENT
    is_fuller = old_status == new_status and _facts_after_play(new) > _facts_after_play(old)
    return Match.FULLER if is_fuller else Match.SAME


def is_shorter(log: str, prepared: PreparedHand) -> bool:
    """Say whether the stored log has more shown cards or bounties than this hand has."""
    return _facts_after_play(unpack(log)) > _facts_after_play(prepared.public)


def fullest(logs: Iterable[str]) -> str:
    """Return the one of a hand's logs that has the most shown cards and bounties."""
    return max(logs, key=lambda log: len(_facts_after_play(unpack(log))))


def _outcome(record: HandRecord) -> tuple[str, dict[int, int] | None]:
    verdict = audit(record)
    payout = verdict.stated or verdict.payout
    return verdict.status, payout.won if payout else None


def _facts_after_play(record: HandRecord) -> set[tuple[int, int | None]]:
    """Return each card shown, and each seat that gained or lost outside the pot."""
    shown = record.shown_cards()
    cards = {(seat, card) for seat in shown for card in shown[seat] if card != UNKNOWN}
    return {*cards, *[(seat, None) for seat in (record.claim.outside if record.claim else ())]}


def _fits_own_cards(stored: StoredHand, prepared: PreparedHand) -> bool:
    cards = unpack_cards(prepared.cards)
    return not any(
        _cards_clash(unpack_cards(link.cards), cards) for link in stored.own_links.values()
    )


def _cards_clash(first: Mapping[int, Cards], second: Mapping[int, Cards]) -> bool:
    """Say whether the two give some seat different cards."""
    return any(
        len({*first[seat], *second[seat]} - {UNKNOWN}) > max(len(first[seat]), len(second[seat]))
        for seat in first.keys() & second.keys()
    )
