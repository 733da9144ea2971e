"""What the league adds to the club's home page."""

from club.common.caller import Caller
from club.common.panels import Panel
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
