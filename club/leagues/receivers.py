"""Keeps events and standings in step with the club's players, hands and tables."""

from club.common.queue import queue_on_commit, try_on_commit
from club.common.signals import receiver
from club.hands.models import Hand
from club.hands.signals import ClubRebuilt, HandsDropped, HandsSettled, NightsChanged
from club.leagues import tasks
from club.leagues.services import sync, tables
from club.leagues.services.directed_tables import follow_hand, update_tables
from club.leagues.signals import TournamentChanged
from club.members.models import Club
from club.members.signals import PlayersChanged
from club.tables.signals import (
    ChipsMoved,
    DealScheduled,
    DirectedHandChanged,
    PlayersEliminated,
    TableAttached,
)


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
    here = [(each.hand, each.night) for each in signal.hands if isinstance(each.hand, Hand)]
    if played := {
        (hand.table_id, day) for hand, day in here if hand.table_id and not hand.tournament
    }:
        sync.count_cash_tables(club_id=signal.club_id, played=played)


@receiver(NightsChanged)
def follow_changed_hands(signal: NightsChanged) -> None:
    sync.refresh_cash_events(club_id=signal.club_id, dates=signal.dates)


@receiver(HandsDropped)
def follow_dropped_hands(signal: HandsDropped) -> None:
    sync.refresh_cash_events(club_id=signal.club_id, dates=signal.dates)


@receiver(TableAttached)
def follow_attachment(signal: TableAttached) -> None:
    tables.follow_attachment(signal.table, signal.event_id)


@receiver(ChipsMoved)
def follow_seat(signal: ChipsMoved) -> None:
    tables.record_entry(signal.table, signal.entry)


@receiver(PlayersEliminated)
def follow_eliminations(signal: PlayersEliminated) -> None:
    tables.record_eliminations(signal)


@receiver(DirectedHandChanged)
def follow_directed_hand(signal: DirectedHandChanged) -> None:
    try_on_commit(follow_hand, signal.table.link.event_id)


@receiver(TournamentChanged)
def follow_tournament(signal: TournamentChanged) -> None:
    if signal.event.is_dealt:
        queue_on_commit(tasks.conduct, signal.event.pk)
    else:
        try_on_commit(update_tables, signal.event.pk)


@receiver(DealScheduled)
def queue_deal(signal: DealScheduled) -> None:
    if signal.table.is_directed:
        queue_on_commit(tasks.deal, signal.table.pk, countdown=signal.seconds)
