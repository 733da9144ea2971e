"""Keeps events and standings in step with the club's players, hands and tables."""

from club.common.signals import receiver
from club.hands.signals import ClubRebuilt, HandsDropped, HandsSettled, NightsChanged
from club.leagues.services import sync
from club.members.models import Club
from club.members.signals import PlayersChanged
from club.tables.models import Movement
from club.tables.signals import ChipsMoved, PlayersEliminated
from poker.league.scoring.steps import CHECK_IN, REBUY

_STEPS: dict[str, str] = {Movement.BUY_IN: CHECK_IN, Movement.REBUY: REBUY}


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


@receiver(ChipsMoved)
def follow_seat(signal: ChipsMoved) -> None:
    table, entry = signal.table, signal.entry
    if table.is_tournament and entry.kind in _STEPS and table.night:
        player_id, step = entry.sitting.player_id, _STEPS[entry.kind]
        sync.record_seat(table=table, night=table.night, player_id=player_id, step=step)


@receiver(PlayersEliminated)
def follow_eliminations(signal: PlayersEliminated) -> None:
    if night := signal.table.night:
        sync.record_eliminations(
            table=signal.table, night=night, hand=signal.hand, eliminations=signal.eliminations
        )
