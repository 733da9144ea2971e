"""Who may do what in a club's league.

Whoever can see a club can read its standings and results. Services call the `require_`
functions. Views call the getters, which raise NotFound for what the caller cannot see and then
Forbidden for what the caller may not do. A page also gives the `slug` from its address.
"""

from uuid import UUID

from django.db.models import QuerySet

from club.common.caller import Caller
from club.common.errors import Forbidden, NotFound
from club.common.owned import one_of
from club.common.roles import Role
from club.hands.models import Night
from club.hands.selectors.lookups import get_night
from club.leagues.models import Adjustment, Correction, Event, SavedStructure, Season
from club.leagues.selectors.events import get_event
from club.leagues.selectors.seasons import get_adjustment, get_correction, get_season
from club.members.models import Club, Member
from club.members.selectors.people import get_club


def require_log_reader(caller: Caller, club: Club) -> Member:
    """Require the right to open the corrections and adjustments, which name accounts."""
    return caller.require(Role.MEMBER, club)


def require_season_drafter(caller: Caller, club: Club) -> Member:
    """Require the right to try out a way of scoring, which stores nothing."""
    return caller.require(Role.MEMBER, club)


def may_keep_score(caller: Caller, club: Club | UUID) -> bool:
    """Say whether the caller may start, run and finish events."""
    return caller.has_role(Role.SCOREKEEPER, club)


def require_scorekeeper(caller: Caller, club: Club | UUID) -> Member:
    """Require the right to start, run and finish events."""
    return caller.require(Role.SCOREKEEPER, club)


def require_answering(caller: Caller, club: Club, *, for_another: bool) -> Member:
    """Let a member say whether they are coming, and a scorekeeper say it for anyone."""
    return caller.require(Role.SCOREKEEPER if for_another else Role.MEMBER, club)


def require_entering(caller: Caller, event: Event, *, for_another: bool) -> Member:
    """Let a member enter a dealt tournament that is open, and a scorekeeper enter anyone."""
    return caller.require(
        Role.SCOREKEEPER if for_another or event.is_planned else Role.MEMBER, event.club
    )


def may_see_displays(caller: Caller, club: Club) -> bool:
    """Say whether the caller may have the links to displays, which show what a public club does."""
    return club.is_public or caller.has_role(Role.MEMBER, club)


def may_see_plans_link(caller: Caller, club: Club) -> bool:
    """Say whether the caller may have the link that answers for any of the club's players."""
    return caller.has_role(Role.MEMBER, club)


def require_league_manager(caller: Caller, club: Club | UUID) -> Member:
    """Require the right to change seasons, finished results and points."""
    return caller.require(Role.MANAGER, club)


def club_to_draft_in(caller: Caller, slug: str) -> Club:
    club = get_club(caller, slug)
    require_season_drafter(caller, club)
    return club


def club_to_score(caller: Caller, slug: str) -> Club:
    club = get_club(caller, slug)
    require_scorekeeper(caller, club)
    return club


def club_to_manage(caller: Caller, slug: str) -> Club:
    club = get_club(caller, slug)
    require_league_manager(caller, club)
    return club


def season_to_read(caller: Caller, season_id: UUID, slug: str | None = None) -> Season:
    season = get_season(caller, season_id)
    _check_slug(season.club, slug)
    return season


def season_to_manage(caller: Caller, season_id: UUID, slug: str | None = None) -> Season:
    season = season_to_read(caller, season_id, slug)
    require_league_manager(caller, season.club)
    return season


def event_to_read(caller: Caller, event_id: UUID, slug: str | None = None) -> Event:
    event = get_event(caller, event_id)
    _check_slug(event.club, slug)
    return event


def event_to_play(caller: Caller, event_id: UUID) -> Event:
    """Return an event that the caller may read, or that their token has an entry in."""
    if caller.entry_event_id != event_id:
        return event_to_read(caller, event_id)
    return Event.objects.select_related("club", "night").defer("log").get(pk=event_id)


def event_of_entry(caller: Caller, event_id: UUID) -> Event:
    event = event_to_play(caller, event_id)
    if caller.entry_event_id != event_id:
        raise Forbidden("This needs the token of an entry in this tournament.")
    return event


def event_to_score(caller: Caller, event_id: UUID, slug: str | None = None) -> Event:
    event = event_to_read(caller, event_id, slug)
    require_scorekeeper(caller, event.club)
    return event


def event_to_correct(caller: Caller, event_id: UUID, slug: str | None = None) -> Event:
    event = event_to_read(caller, event_id, slug)
    require_league_manager(caller, event.club)
    return event


def season_to_score(caller: Caller, season_id: UUID, slug: str | None = None) -> Season:
    season = season_to_read(caller, season_id, slug)
    require_scorekeeper(caller, season.club)
    return season


def structure_to_delete(caller: Caller, structure_id: UUID) -> SavedStructure:
    saved: QuerySet[SavedStructure] = SavedStructure.objects.visible_to(caller)
    found = one_of(saved, "structure", pk=structure_id)
    require_scorekeeper(caller, found.club_id)
    return found


def night_to_read(caller: Caller, night_id: UUID, slug: str | None = None) -> Night:
    night = get_night(caller, night_id)
    _check_slug(night.club, slug)
    return night


def night_to_score(caller: Caller, night_id: UUID, slug: str | None = None) -> Night:
    night = night_to_read(caller, night_id, slug)
    require_scorekeeper(caller, night.club)
    return night


def correction_to_undo(caller: Caller, correction_id: UUID, slug: str | None = None) -> Correction:
    correction = get_correction(caller, correction_id)
    _check_slug(correction.club, slug)
    require_league_manager(caller, correction.club)
    return correction


def adjustment_to_withdraw(
    caller: Caller, adjustment_id: UUID, slug: str | None = None
) -> Adjustment:
    adjustment = get_adjustment(caller, adjustment_id)
    _check_slug(adjustment.season.club, slug)
    require_league_manager(caller, adjustment.season.club)
    return adjustment


def _check_slug(club: Club, slug: str | None) -> None:
    if slug is not None and slug != club.slug:
        raise NotFound("There is nothing here, or nothing that you may see.")
