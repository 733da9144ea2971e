"""Checks a PokerNow ledger against the stored hands of its game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from club.hands.importing.prepare import LONGEST_BREAK, LONGEST_GAME
from club.hands.models import Hand, Ledger
from club.hands.models.hands import load_lineups
from club.members.selectors.people import current_player_id
from poker.formats.pokernow import ledger as pokernow
from poker.history.record import HandRecord

_LAG = timedelta(minutes=1)
"""A stay is stamped a moment after the start of its first hand."""


class LedgerCheck(NamedTuple):
    ledger: Ledger
    hands: int
    balances: list[pokernow.Balance]
    """This is empty until the game's hands are here: only they say whether it counts cents."""

    @property
    def agrees(self) -> bool | None:
        return all(each.stated == each.played for each in self.balances) if self.hands else None


def check_ledgers(ledgers: Iterable[Ledger]) -> list[LedgerCheck]:
    """Return a check for each game. Of several uploads of its ledger, the latest counts."""
    latest = {each.started_at: each for each in sorted(ledgers, key=lambda each: each.upload_id)}
    return [_check(latest[start]) for start in sorted(latest)]


def _check(ledger: Ledger) -> LedgerCheck:
    aliases = ledger.club.aliases.filter(
        site=ledger.site, site_id__in=[site_id for _, site_id, _ in ledger.stays]
    )
    players = dict(aliases.values_list("site_id", current_player_id()))
    # Stored hands know their players, not the site's ids, so the players' ids stand in for those.
    stays = [
        pokernow.Stay(name, str(players.get(site_id, site_id)), net)
        for name, site_id, net in ledger.stays
    ]
    hands = [_with_nets(hand) for hand in _hands_of(ledger, stays)]
    balances = pokernow.compare_ledger(pokernow.Ledger(stays), hands) if hands else []
    return LedgerCheck(ledger, len(hands), balances)


def _hands_of(ledger: Ledger, stays: list[pokernow.Stay]) -> Iterator[Hand]:
    """Yield the hands of a ledger's players, up to a long break or their next game."""
    start, ids = ledger.started_at, {site_id for _, site_id, _ in ledger.stays}
    later = ledger.club.ledgers.filter(started_at__gt=start, started_at__lt=start + LONGEST_GAME)
    ends = [each.started_at for each in later if any(stay[1] in ids for stay in each.stays)]
    played = ledger.club.hands.filter(
        site=ledger.site,
        counted=True,
        started_at__gte=start - _LAG,
        started_at__lt=min(ends, default=start + LONGEST_GAME) - _LAG,
    )
    hands = list(played.order_by("started_at", "pk"))
    load_lineups(hands)
    known = {each for stay in stays for each in (stay.name, stay.site_id)}
    latest = None
    for hand in hands:
        listed = sum(not known.isdisjoint((each.name, str(each.player_id))) for each in hand.lineup)
        if 2 * listed > hand.size:
            if latest and hand.started_at - latest > LONGEST_BREAK:
                return
            latest = hand.started_at
            yield hand


def _with_nets(hand: Hand) -> tuple[HandRecord, dict[int, int]]:
    record = hand.public_record()
    seats = [
        seat._replace(site_id=str(seated.player_id or ""))
        for seat, seated in zip(record.seats, hand.lineup, strict=True)
    ]
    return replace(record, seats=seats), {each.seat: each.net or 0 for each in hand.lineup}
