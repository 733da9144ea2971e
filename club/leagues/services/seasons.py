from collections.abc import Mapping
from datetime import date
from typing import Any, Final

from django.db import transaction
from django.utils import timezone

from club.common.errors import Conflict, Invalid
from club.common.text import clean_name, storable
from club.leagues.models import Adjustment, Change, Season, Status
from club.leagues.selectors.events import finishes_of
from club.leagues.selectors.seasons import merged_players
from club.leagues.services.corrections import Outcome, log
from club.leagues.services.events import checked_day, follow_hands
from club.leagues.services.players import player_ids
from club.leagues.services.results import store
from club.leagues.services.snapshots import describe_fields, season_state
from club.leagues.services.unit_of_work import Move, refusals, writing
from club.members.models import Club, Member
from club.members.secrets import new_secret
from poker.league.scoring.scheme import PRESETS, Scheme, points_table, preset_named

DEFAULT_PRESET: Final = "reverse"


def draft_season(*, club: Club, **settings: Any) -> Season:
    """A season with these settings, checked but not stored."""
    season = Season(club=club, formula=PRESETS[DEFAULT_PRESET].formula)
    with refusals():
        _configure(season, settings)
    return season


@transaction.atomic
def create_season(*, club: Club, name: str, **settings: Any) -> Season:
    """`settings` are a season's dates and rules; `formula` may be the name of a preset."""
    season = draft_season(club=club, name=name, **settings)
    season.save()
    return season


def points_by_place(*, scheme: Scheme, **field: Any) -> dict[int, list[int]]:
    with refusals():
        return points_table(scheme, **field)


def update_season(
    *, season: Season, by: Member, reason: str = "", preview: bool = False, **settings: Any
) -> Outcome:
    with writing(season.club, preview=preview) as book:
        season = book.open(season.pk)
        before = season_state(season)
        _configure(season, settings)
        after = season_state(season)
        if after == before:
            return Outcome(None, [], [])
        season.save()
        if any(before[key] != after[key] for key in ("ranking", "starts_on", "ends_on")):
            for event in season.events.standing().select_related("night"):  # each must still fit
                store(book, event, finishes_of(event), players=event.players, entries=event.entries)
        summary = [f"{season}:", *describe_fields(before, after)]
        changes = [(Change(season=season), before, after)]
        correction = log(by, reason or "Changed the season's settings", summary, changes)
    return Outcome(None if preview else correction, summary, book.moves)


def _configure(season: Season, settings: Mapping[str, Any]) -> None:
    for field, value in (dict(settings) | _place_scoring(season, settings)).items():
        setattr(season, field, clean_name(value) if field == "name" else value)
    season.tie_breaks = list(dict.fromkeys(season.tie_breaks))
    if season.starts_on and season.ends_on and season.ends_on < season.starts_on:
        raise Invalid("A season cannot end before it starts.", field="ends_on")
    if season.is_cash and (season.attendance_points or season.knockout_points):
        detail = "A season that ranks by chips has no attendance or knockout points."
        raise Invalid(detail, field="ranking")
    points_table(season.scheme)  # a formula that fails on an ordinary night is refused now


def _place_scoring(season: Season, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A season has a formula or a table, never both."""
    formula, table = settings.get("formula", ""), settings.get("place_points", ())
    if preset := preset_named(formula):
        formula, table = preset.formula, table or preset.place_points
    if formula and table:
        raise Invalid("Give formula or place_points, not both.", field="place_points")
    if not formula and not table:
        formula, table = season.formula, season.place_points
    return {"formula": formula, "place_points": list(table)}


def close_season(*, season: Season) -> Season:
    """Freeze it: no result, rule, merge or corrected hand changes its standings after this."""
    with writing(season.club) as book:
        season = book.open(season.pk)
        if running := season.events.filter(status=Status.RUNNING).first():
            raise Conflict(f"{running} is still running. Finish it first.", code="still_running")
        season.merged_at_close = merged_players(season)
        season.closed_at = timezone.now()
        season.save()
    return season


def reopen_season(*, season: Season) -> Season:
    with writing(season.club, reads_hands=True) as book:
        Season.objects.filter(pk=season.pk).update(closed_at=None, merged_at_close={})
        season = book.open(season.pk)
        for event in season.events.standing().filter(from_hands=True):
            follow_hands(book, event)
    return season


def delete_season(*, season: Season) -> None:
    with writing(season.club):
        if season.events.standing().exists():
            detail = "Only a season without events can be deleted. Remove them first."
            raise Conflict(detail, code="season_not_empty")
        season.delete()


@transaction.atomic
def share_season(*, season: Season, shared: bool) -> None:
    """Turn the public link on or off. A link that was turned off never works again."""
    seasons = Season.objects.filter(pk=season.pk)
    if shared:
        seasons.filter(link_token=None).update(link_token=new_secret("")[:22])
    else:
        seasons.update(link_token=None)
    season.refresh_from_db(fields=["link_token"])


def adjust(
    *,
    season: Season,
    by: Member,
    player: str,
    points: int,
    reason: str,
    day: date | None = None,
    preview: bool = False,
) -> tuple[Adjustment, list[Move]]:
    """It counts from `day`: by default the season's latest night."""
    if not reason.strip():
        raise Invalid("Say why, for the standings.", field="reason")
    with writing(season.club, preview=preview) as book:
        season = book.open(season.pk)
        (player_id,) = player_ids(club=season.club, named=[player], field="player", create=False)
        adjustment = Adjustment.objects.create(
            season=season,
            player_id=player_id,
            date=checked_day(day or season.last_night or season.club.night_of(timezone.now())),
            points=points,
            reason=storable(reason.strip()),
            made_by=by,
        )
    return adjustment, book.moves


def withdraw_adjustment(*, adjustment: Adjustment, by: Member) -> None:
    with writing(by.club) as book:
        book.open(adjustment.season_id)
        standing = Adjustment.objects.filter(pk=adjustment.pk, withdrawn_at=None)
        standing.update(withdrawn_at=timezone.now(), withdrawn_by=by)
