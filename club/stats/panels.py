"""What the statistics add to the club's home page and to a night's page."""

from club.common.caller import Caller
from club.common.panels import Panel
from club.hands.models import Night
from club.hands.panels import NIGHT_PANELS
from club.hands.search import Scope
from club.members.models import Club
from club.members.panels import HOME_PANELS
from club.stats.recap.highlights import counted_hands
from club.stats.selectors import summed

_LEADERS = 5


@HOME_PANELS.add
def biggest_winners(caller: Caller, club: Club) -> Panel | None:
    lines = summed.lines(club, Scope())
    if not lines:
        return None
    game = summed.games_of(lines)[0]
    leaders = [line for line in lines if line.game == game][:_LEADERS]
    return Panel("stats/home_card.html", {"leaders": leaders, "game": game}, order=10, aside=True)


@NIGHT_PANELS.add
def link_to_the_recap(caller: Caller, night: Night) -> Panel | None:
    if not counted_hands(night).exists() and not night.events.standing().exists():
        return None
    return Panel("stats/night_card.html", {"night": night}, order=20, aside=True)
