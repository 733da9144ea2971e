"""Creates, changes, closes and shares seasons, and adjusts players' points."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Final

from django.db import transaction
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.text import clean_name, storable
from club.leagues import access
from club.leagues.models import Adjustment, Change, Season, Status
from club.leagues.selectors.seasons import merged_players, most_results
from club.leagues.services.corrections import log_entry
from club.leagues.services.drafts import Draft, carry_out
from club.leagues.services.events import checked_day, save_results_from_hands
from club.leagues.services.players import player_ids
from club.leagues.services.previews import Effect
from club.leagues.services.snapshots import describe_fields, needs_refit, season_snapshot
from club.leagues.services.unit_of_work import StandingMove, league_errors_as_problems, writing
from club.members.models import ChangeType, Club
from club.members.secrets import new_link_token
from club.members.services.changes import record_change, record_changes
from poker.league.scoring.formula import check_cost
from poker.league.scoring.scheme import (
    PRESETS,
    PREVIEW_BUY_IN,
    PREVIEW_FIELDS,
    Scheme,
    points_table,
    preset_named,
)

DEFAULT_PRESET: Final = "reverse"


def draft_season(*, caller: Caller, club: Club, **settings: Any) -> Season:
    """Return a season with these settings, checked but not saved."""
    access.require_season_drafter(caller, club)
    season = Season(club=club, formula=PRESETS[DEFAULT_PRESET].formula)
    with league_errors_as_problems():
        _configure(season, settings)
    return season


def create_season(*, caller: Caller, club: Club, name: str, **settings: Any) -> Season:
    """Create a season. `settings` are its dates and rules, and `formula` may name a preset."""
    access.require_league_manager(caller, club)
    season = draft_season(caller=caller, club=club, name=name, **settings)
    with transaction.atomic():
        season.save()
        record_change(season.club_id, ChangeType.SEASON_CHANGED, season=season.pk)
    return season


def points_by_place(
    *, scheme: Scheme, field_sizes: Sequence[int] = PREVIEW_FIELDS, buy_in: int = PREVIEW_BUY_IN
) -> dict[int, list[int]]:
    """Return the points for each place, first to last, in fields of several sizes."""
    with league_errors_as_problems():
        # A stored formula always gives its usual table, so that its season's page opens.
        if scheme.formula and sum(field_sizes) > sum(PREVIEW_FIELDS):
            check_cost(scheme.formula, sum(field_sizes), varying=["place"])
        return points_table(scheme, field_sizes, buy_in)


def update_season(
    *,
    caller: Caller,
    season: Season,
    reason: str = "",
    preview: bool = False,
    confirmed: str | None = None,
    **settings: Any,
) -> Effect:
    """Change a season's name, dates or rules, and log that as a correction.

    `confirmed` is as for `carry_out`.
    """
    manager = access.require_league_manager(caller, season.club)

    def plan(draft: Draft) -> Effect:
        changed = draft.edit_season(season.pk)
        before = season_snapshot(changed)
        _configure(changed, settings)
        after = season_snapshot(changed)
        if after == before:
            return Effect(None, [], [])
        draft.edit_season(season.pk, refit=needs_refit(before, after))
        if changed.formula and changed.formula != before["formula"]:
            check_cost(changed.formula, most_results(changed))
        summary = [f"{changed}:", *describe_fields(before, after)]
        entry = log_entry(manager, reason or "Changed the season's settings", summary)
        draft.correction = entry
        draft.changes.append(Change(correction=entry, season=changed, before=before, after=after))
        return Effect(entry, summary, draft.rank())

    effect, is_stored = carry_out(season.club, plan, preview=preview, confirmed=confirmed)
    return effect if is_stored else effect._replace(correction=None)


def _configure(season: Season, settings: Mapping[str, Any]) -> None:
    """Put the settings on the season, and refuse those that do not go together."""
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
    """Return the formula and the table of points to store. A season has one, never both."""
    formula, table = settings.get("formula", ""), settings.get("place_points", ())
    if preset := preset_named(formula):
        formula, table = preset.formula, table or preset.place_points
    if formula and table:
        raise Invalid("Give formula or place_points, not both.", field="place_points")
    if not formula and not table:
        formula, table = season.formula, season.place_points
    return {"formula": formula, "place_points": list(table)}


def close_season(*, caller: Caller, season: Season) -> Season:
    """Close a season, so that no result, rule, merge or corrected hand changes its standings.

    Events that were planned in it count in no season from now on.
    """
    access.require_league_manager(caller, season.club)
    with writing(season.club) as work:
        season = work.edit_season(season.pk)
        if running := season.events.filter(status=Status.RUNNING).first():
            raise Conflict(f"{running} is still running. Finish it first.", code="still_running")
        unplayed = season.events.filter(status__in=(Status.PLANNED, Status.CANCELLED))
        let_go = [(ChangeType.EVENT_CHANGED, {"event": pk}) for (pk,) in unplayed.values_list("pk")]
        unplayed.update(season=None)
        season.merged_at_close = merged_players(season)
        season.closed_at = timezone.now()
        season.save(update_fields=["merged_at_close", "closed_at"])
        closed = ChangeType.SEASON_CHANGED, {"season": season.pk}
        record_changes(season.club_id, [*let_go, closed])
    return season


def reopen_season(*, caller: Caller, season: Season) -> Season:
    """Open a closed season again, and catch up with merges and corrected hands."""
    access.require_league_manager(caller, season.club)
    with writing(season.club, reads_hands=True) as work:
        Season.objects.filter(pk=season.pk).update(closed_at=None, merged_at_close={})
        season = work.edit_season(season.pk)
        for event in season.events.in_effect().filter(from_hands=True):
            save_results_from_hands(work, event)
        record_change(season.club_id, ChangeType.SEASON_CHANGED, season=season.pk)
    return season


def delete_season(*, caller: Caller, season: Season) -> None:
    access.require_league_manager(caller, season.club)
    with writing(season.club):
        if season.events.in_effect().exists():
            detail = "Only a season without events can be deleted. Remove them first."
            raise Conflict(detail, code="season_not_empty")
        record_change(season.club_id, ChangeType.SEASON_CHANGED, season=season.pk)
        season.delete()


@transaction.atomic
def share_season(*, caller: Caller, season: Season, shared: bool) -> None:
    """Turn the public link on or off. A link that was turned off never works again."""
    manager = access.require_league_manager(caller, season.club)
    seasons = Season.objects.filter(pk=season.pk)
    if shared:
        seasons.filter(link_token=None).update(
            link_token=new_link_token(), link_made_by=manager, link_made_at=timezone.now()
        )
    else:
        seasons.update(link_token=None, link_made_by=None, link_made_at=None)
    season.refresh_from_db(fields=["link_token", "link_made_by", "link_made_at"])


def adjust_points(
    *,
    caller: Caller,
    season: Season,
    player: str,
    points: int,
    reason: str,
    day: date | None = None,
    preview: bool = False,
) -> tuple[Adjustment, list[StandingMove]]:
    """Give or take points, counting from `day`, which is by default the season's latest night."""
    manager = access.require_league_manager(caller, season.club)
    if not reason.strip():
        raise Invalid("Say why, for the standings.", field="reason")
    with writing(season.club, preview=preview) as work:
        season = work.edit_season(season.pk)
        (player_id,) = player_ids(club=season.club, named=[player], field="player", create=False)
        adjustment = Adjustment.objects.create(
            season=season,
            player_id=player_id,
            date=checked_day(day or season.last_night or season.club.night_of(timezone.now())),
            points=points,
            reason=storable(reason.strip()),
            made_by=manager,
        )
    return adjustment, work.moves


def withdraw_adjustment(*, caller: Caller, adjustment: Adjustment) -> None:
    """Stop an adjustment from counting, and keep it on record."""
    manager = access.require_league_manager(caller, adjustment.season.club_id)
    with writing(manager.club) as work:
        work.edit_season(adjustment.season_id)
        standing = Adjustment.objects.filter(pk=adjustment.pk, withdrawn_at=None)
        standing.update(withdrawn_at=timezone.now(), withdrawn_by=manager)
