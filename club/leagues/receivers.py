from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from club.hands.models import Hand, Night
from club.hands.signals import (
    club_rebuilt,
    hands_dropped,
    hands_settled,
    nights_changed,
    showing_night,
)
from club.leagues.selectors.events import opponents, with_winners
from club.leagues.selectors.from_hands import offers_of
from club.leagues.selectors.seasons import current_season
from club.leagues.selectors.standings import standings_of
from club.leagues.services import sync
from club.members.models import Club, Member
from club.members.signals import HomeCard, finding_opponents, merging, players_changed, showing_home
from club.tables.models import LedgerEntry, Movement, Table
from club.tables.signals import Elimination, chips_moved, players_eliminated
from poker.league.scoring.steps import CHECK_IN, REBUY

_STEPS: dict[str, str] = {Movement.BUY_IN: CHECK_IN, Movement.REBUY: REBUY}


@receiver(merging)
def refuse_rivals(ids: list[UUID], other_ids: list[UUID], **_: Any) -> None:
    sync.refuse_rivals(ids=ids, other_ids=other_ids)


@receiver(finding_opponents)
def find_rivals(ids: list[UUID], other_ids: list[UUID], **_: Any) -> list[tuple[UUID, UUID]]:
    return opponents(ids, other_ids)


@receiver(players_changed)
def follow_players(club: Club, **_: Any) -> None:
    sync.refresh_league(club=club)


@receiver(club_rebuilt)
def follow_rebuild(club_id: UUID, **_: Any) -> None:
    sync.refresh_league(club=Club.objects.get(pk=club_id))


@receiver(hands_settled)
def follow_new_hands(club_id: UUID, hands: Sequence[tuple[Any, date, Any]], **_: Any) -> None:
    if dates := {day for hand, day, _rows in hands if not hand.tournament}:
        sync.follow_nights(club_id=club_id, dates=dates)


@receiver([nights_changed, hands_dropped])
def follow_changed_hands(club_id: UUID, dates: Sequence[date], **_: Any) -> None:
    sync.follow_nights(club_id=club_id, dates=dates)


@receiver(chips_moved)
def follow_seat(table: Table, entry: LedgerEntry, **_: Any) -> None:
    if table.is_tournament and entry.kind in _STEPS and table.night:
        player_id, step = entry.sitting.player_id, _STEPS[entry.kind]
        sync.note_seat(table=table, night=table.night, player_id=player_id, step=step)


@receiver(players_eliminated)
def follow_table(table: Table, hand: Hand, eliminations: Sequence[Elimination], **_: Any) -> None:
    if night := table.night:
        sync.note_eliminations(table=table, night=night, hand=hand, eliminations=eliminations)


@receiver(showing_home)
def standings_card(club: Club, **_: Any) -> HomeCard | None:
    if season := current_season(club):
        context = {"season": season, "rows": standings_of(season)[:6]}
        return HomeCard("leagues/home_card.html", context, order=20)
    return None


@receiver(showing_night)
def results_card(night: Night, member: Member | None, **_: Any) -> HomeCard | None:
    events = list(with_winners(night.events.standing()))
    offers = offers_of(night) if member and member.can_keep_score else []
    context = {"night": night, "events": events, "offers": offers}
    return HomeCard("leagues/night_card.html", context, order=10) if events or offers else None
