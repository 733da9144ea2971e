"""Decides which imported results count in a season by themselves."""

from typing import Final

from django.db.models import Exists, OuterRef, Q, QuerySet

from club.common.text import name_key
from club.hands.models import Hand, HandPlayer, Import, Night
from club.leagues.models import Event, EventKind, Season, Status
from club.leagues.selectors.from_hands import TABLE_KEY, ResultOffer, nights_around, offered_hands
from club.members.models import ChangeType, LoggedChange
from club.members.models.changes import REDRAWS_PAGES

UNMATCHED: Final = Q(player__merged_into=None, player__is_unmatched=True) | Q(
    player__merged_into__is_unmatched=True
)
"""Picks the seats or results whose player no manager has identified yet."""
_MAY_READY_A_NIGHT: Final = (
    *(ChangeType.IMPORT_FINISHED, ChangeType.IMPORT_UNDONE),
    *(ChangeType.PLAYERS_CHANGED, ChangeType.SEASON_CHANGED),
)


def counting_seasons() -> QuerySet[Season]:
    return Season.objects.open().exclude(counts_imports_from=None).defer("table", "race")


def due_seasons() -> QuerySet[Season]:
    """Return the counting seasons that may have a night to add, once their club's imports end."""
    news = LoggedChange.objects.filter(
        REDRAWS_PAGES,  # for its index
        club=OuterRef("club"),
        pk__gt=OuterRef("imports_seen"),
        type__in=_MAY_READY_A_NIGHT,
    )
    under_way = Import.objects.pending().filter(club=OuterRef("club"))
    return counting_seasons().filter(Q(imports_seen=None) | Exists(news), ~Exists(under_way))


def season_awaiting(night: Night, offer: ResultOffer) -> Season | None:
    """Return the season in which a result on offer is to count by itself, if just one fits."""
    seasons = counting_seasons().filter(club=night.club_id, counts_imports_from__lte=night.date)
    fitting = [each for each in seasons if each.covers(night.date) and _takes(each, offer.kind)]
    if len(fitting) != 1 or offer.key.startswith(TABLE_KEY):
        return None
    is_imported = offer.has_summary or _imported_hands(night, offer).exists()
    return fitting[0] if is_imported and not _may_be_recorded(night, offer) else None


def has_unmatched_seats(night: Night, offer: ResultOffer) -> bool:
    return HandPlayer.objects.filter(UNMATCHED, hand__in=_imported_hands(night, offer)).exists()


def _takes(season: Season, kind: str) -> bool:
    """Say whether a kind of game is the season's own. Points may be given for cash games."""
    if season.is_cash:
        return kind == EventKind.CASH
    played = set(season.events.in_effect().values_list("kind", flat=True).distinct())
    return (kind == EventKind.CASH) == (played == {EventKind.CASH})


def _imported_hands(night: Night, offer: ResultOffer) -> QuerySet[Hand]:
    hands = offered_hands().filter(night=night, table_id=None)
    if offer.kind == EventKind.CASH:
        spellings = hands.values_list("currency", flat=True).distinct()
        same = [each for each in spellings if name_key(each) == name_key(offer.key)]
        return hands.filter(tournament=False, currency__in=same)
    site, _, tournament_id = offer.key.partition("#")
    return hands.filter(tournament=True, site=site, tournament_id=tournament_id)


def _may_be_recorded(night: Night, offer: ResultOffer) -> bool:
    """Say whether an event may be this very game: one that was typed in, corrected or removed."""
    begun = Event.objects.filter(kind=offer.kind).exclude(
        status__in=(Status.PLANNED, Status.CANCELLED)
    )
    if offer.kind == EventKind.CASH:
        own = begun.filter(night=night).values_list("currency", "from_hands")
        return any(name_key(name) == name_key(offer.key) or not follows for name, follows in own)
    typed = Q(night=night, origin="") & ~Q(status=Status.REMOVED)
    return begun.filter(typed | Q(night__in=nights_around(night), origin=offer.key)).exists()
