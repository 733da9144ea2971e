"""Keeps events and standings in step with the club's players, hands and tables."""

from club.common.queue import try_on_commit
from club.common.signals import receiver
from club.hands.signals import ClubRebuilt, HandsDropped, HandsSettled, NightsChanged
from club.leagues.services import sync, tables
from club.leagues.services.directed_tables import follow_hand
from club.members.models import Club
from club.members.signals import PlayersChanged
from club.tables.signals import ChipsMoved, DirectedHandChanged, PlayersEliminated, TableAttached


@receiver(PlayersChanged)
def follow_players(signal: PlayersChanged) -> None:
    sync.refresh_league(club=signal.club)


@receiver(ClubRebuilt)
def follow_rebuild(signal: ClubRebuilt) -> None:
    sync.refresh_league(club=Club.objects.get(pk=signal.club_id))


@receiver(HandsSettled)
def follow_new_hands(signal: HandsSettled) -> None:
    if dates := {each.night for each in signal.hands if not each.hand.tournament}:
        sync.refresh_cash_events(club_id=signal.club_id, dates=dates)


@receiver(NightsChanged)
def follow_changed_hands(signal: NightsChanged) -> None:
    sync.refresh_cash_events(club_id=signal.club_id, dates=signal.dates)


@receiver(HandsDropped)
def follow_dropped_hands(signal: HandsDropped) -> None:
    sync.refresh_cash_events(club_id=signal.club_id, dates=signal.dates)


@receiver(TableAttached)
def follow_attachment(signal: TableAttached) -> None:
    tables.follow_attachment(signal.table)


@receiver(ChipsMoved)
def follow_seat(signal: ChipsMoved) -> None:
    tables.record_entry(signal.table, signal.entry)


@receiver(PlayersEliminated)
def follow_eliminations(signal: PlayersEliminated) -> None:
    tables.record_eliminations(signal)


@receiver(DirectedHandChanged)
def follow_directed_hand(signal: DirectedHandChanged) -> None:
    try_on_commit(follow_hand, signal.table.link.event_id)
