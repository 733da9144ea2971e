"""Keeps the index of cards. A writer only marks a night, and a worker indexes it again later."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Final, NamedTuple
from uuid import UUID

from django.db.models import F

from club.common.transactions import one_batch, snapshot
from club.hands.background import with_cards, within_a_turn
from club.hands.locks import lock_results
from club.hands.models import IndexedCards, Night
from club.hands.models.card_index import ANY_CATEGORY, POT, SEAT, digest_of, masks_of
from club.hands.privacy import cards_by_account
from poker.engine.variants import TEXAS_HOLDEM, VARIANTS
from poker.stats.holding_numbers import numbers_in
from poker.stats.holdings import category_at, known_places

_NIGHTS_AT_ONCE: Final = 10
_OF_HAND: Final = ("started_at", "variant", "pot", "holdings")


class _Holding(NamedTuple):
    """One seat's cards in one hand, as one owner knows them."""

    day: date
    owner: UUID
    category: int
    pot: int
    seat: bytes
    numbers: bytes


def forget_nights(club_id: UUID, dates: Iterable[date] | None = None) -> None:
    """Take these nights out of the index, or all. Call it with the results lock held."""
    nights = Night.objects.filter(club=club_id)
    if dates is not None:
        nights = nights.filter(date__in=set(dates))
    nights.update(is_indexed=False, edition=F("edition") + 1)
    IndexedCards.objects.filter(night__in=nights).delete()


def index_some(*, club_id: UUID) -> bool:
    """Index a few of the nights that wait, the latest first, and say whether any was.

    Their hands are read without the lock, so a night that changes meanwhile goes on waiting.
    """
    waiting = Night.objects.filter(club=club_id, is_indexed=False)
    with snapshot():
        latest = waiting.order_by("-date")[:_NIGHTS_AT_ONCE]
        drafts = {(night.pk, night.edition): [*_rows_of(night)] for night in within_a_turn(latest)}
    with one_batch():
        lock_results(club_id)
        still_waiting = waiting.filter(pk__in=[pk for pk, _ in drafts])
        unchanged = drafts.keys() & set(still_waiting.values_list("pk", "edition"))
        IndexedCards.objects.bulk_create(row for night in unchanged for row in drafts[night])
        return bool(waiting.filter(pk__in=[pk for pk, _ in unchanged]).update(is_indexed=True))


def _rows_of(night: Night) -> Iterator[IndexedCards]:
    groups: dict[tuple[date, UUID, int], list[_Holding]] = defaultdict(list)
    for each in _holdings_of(night):
        for category in {ANY_CATEGORY, each.category}:
            groups[each.day, each.owner, category].append(each)
    for (day, owner, category), holdings in groups.items():
        row = partial(
            IndexedCards,
            club_id=night.club_id,
            night=night,
            day=day,
            owner=owner,
            category=category,
        )
        yield row(**_listing(holdings))
        for run in _runs_by_pot(holdings):
            pots = b"".join([POT.pack(each.pot) * len(each.numbers) for each in run])
            yield row(**_listing(run), pots=pots, least_pot=run[0].pot, greatest_pot=run[-1].pot)


def _runs_by_pot(holdings: list[_Holding]) -> Iterator[list[_Holding]]:
    """Sort holdings by pot, and cut them into runs of 1, 3, 12, 48... pots from either end.

    A search starts at one end, where the short runs spare it hands that come too late for its page.
    """
    pots = sorted({each.pot for each in holdings})
    run_of = {}
    for below, pot in enumerate(pots):
        above = len(pots) - 1 - below
        run_of[pot] = below < above, (min(below, above).bit_length() + 1) // 2
    in_order = sorted(holdings, key=attrgetter("pot"))
    return (list(run) for _, run in groupby(in_order, lambda each: run_of[each.pot]))


def _listing(holdings: list[_Holding]) -> dict[str, bytes | int]:
    """Return the columns in which a row lists these holdings."""
    numbers = b"".join([each.numbers for each in holdings])
    seats = b"".join([each.seat * len(each.numbers) for each in holdings])
    return {"numbers": numbers, "seats": seats, **masks_of(numbers)}


def _holdings_of(night: Night) -> Iterator[_Holding]:
    for hand, seats, private in with_cards(night.hands.all(), _OF_HAND, cards_by_account()):
        variant, public = VARIANTS.get(hand.variant, TEXAS_HOLDEM), known_places(hand.holdings)
        day, players = hand.started_at.date(), {place: who for _, who, place, _, _ in seats}
        # An account's holdings repeat those that were shown.
        own = [(account, known_places(held) - public) for account, held in private]
        for owner, holdings in [(night.club_id, public), *own]:
            for place, holding in holdings:
                category = category_at(holding, 0)
                yield _Holding(
                    day=day,
                    owner=owner,
                    category=ANY_CATEGORY if category is None else category,
                    pot=hand.pot,
                    seat=SEAT.pack(hand.pk, digest_of(players.get(place))),
                    numbers=numbers_in(variant, holding),
                )
