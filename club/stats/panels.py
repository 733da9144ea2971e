"""What the statistics add to the club's home page."""

from club.common.caller import Caller
from club.common.panels import Panel
from club.hands.search import Scope
from club.members.models import Club
from club.members.panels import HOME_PANELS
from club.stats.selectors import summed

_LEADERS = 5


@HOME_PANELS.add
def biggest_winners(caller: Caller, club: Club) -> Panel | None:
    # Tournament chips are nobody's winnings.
    lines = [line for line in summed.lines(club, Scope()) if not line.game.is_tournament]
    if not lines:
        return None
    game = summed.games_of(lines)[0]
    leaders = [line for line in lines if line.game == game][:_LEADERS]
    return Panel(
        "stats/home_card.html", {"leaders": leaders, "game": game}, order=10, column="aside"
    )
