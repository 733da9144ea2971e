"""What the league adds to the club's home page and to a night's page."""

from club.common.caller import Caller
from club.common.panels import Panel
from club.hands.models import Night
from club.hands.panels import NIGHT_PANELS
from club.leagues import access
from club.leagues.selectors.events import with_winners
from club.leagues.selectors.from_hands import results_on_offer
from club.leagues.selectors.seasons import current_season
from club.leagues.selectors.standings import standings_of
from club.members.models import Club
from club.members.panels import HOME_PANELS

_LEADERS = 6


@HOME_PANELS.add
def top_of_the_standings(caller: Caller, club: Club) -> Panel | None:
    if season := current_season(club):
        context = {"season": season, "rows": standings_of(season)[:_LEADERS]}
        return Panel("leagues/home_card.html", context, order=20)
    return None


@NIGHT_PANELS.add
def results_of_the_night(caller: Caller, night: Night) -> Panel | None:
    events = list(with_winners(night.events.standing()))
    offers = results_on_offer(night) if access.may_keep_score(caller, night.club_id) else []
    context = {"night": night, "events": events, "offers": offers}
    return Panel("leagues/night_card.html", context, order=10) if events or offers else None
