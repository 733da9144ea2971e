"""The club's home page, to which the apps above add their panels."""

from club.common.caller import Caller
from club.common.panels import Panel, Panels
from club.members.models import Club
from club.members.selectors.join_requests import count_waiting

HOME_PANELS = Panels[Club]()


@HOME_PANELS.add
def requests_to_join(caller: Caller, club: Club) -> Panel | None:
    count = count_waiting(caller, club)
    return Panel("members/join_home_card.html", {"count": count}, order=1) if count else None
