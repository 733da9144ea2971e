from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from club.common.queue import queue_on_commit
from club.hands.models import Night
from club.hands.search import Scope
from club.hands.signals import (
    club_rebuilt,
    hands_dropping,
    hands_settled,
    nights_changed,
    showing_night,
)
from club.members.models import Club
from club.members.signals import HomeCard, showing_home
from club.stats import tasks
from club.stats.recap.highlights import counted_hands
from club.stats.selectors import summed
from club.stats.services import totals

_LEADERS = 5


@receiver(hands_settled)
def add_new_hands(club_id: UUID, hands: Sequence[totals.Settled], **_: Any) -> None:
    totals.add_hands(club_id=club_id, hands=hands)


@receiver(hands_dropping)
def drop_hands(club_id: UUID, ids: Sequence[int], **_: Any) -> None:
    totals.drop_hands(club_id=club_id, ids=ids)


@receiver(nights_changed)
def recount_nights(club_id: UUID, dates: Sequence[date], **_: Any) -> None:
    totals.recount_nights(club_id=club_id, dates=dates)


@receiver(club_rebuilt)
def recount_club(club_id: UUID, **_: Any) -> None:
    totals.recount_club(club_id=club_id)
    queue_on_commit(tasks.adjust_all_ins, club_id)


@receiver(showing_home)
def biggest_winners(club: Club, **_: Any) -> HomeCard | None:
    lines = summed.lines(club, Scope())
    if not lines:
        return None
    game = summed.games_of(lines)[0]
    leaders = [line for line in lines if line.game == game][:_LEADERS]
    return HomeCard("stats/home_card.html", {"leaders": leaders, "game": game}, 10, aside=True)


@receiver(showing_night)
def way_to_the_recap(night: Night, **_: Any) -> HomeCard | None:
    if not counted_hands(night).exists() and not night.events.standing().exists():
        return None
    return HomeCard("stats/night_card.html", {"night": night}, 20, aside=True)
