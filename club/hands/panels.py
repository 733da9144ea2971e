"""What the hands add to the club's home page, and the night's page, to which the apps above add."""

from club.common.caller import Caller
from club.common.panels import Panel, Panels
from club.hands import access
from club.hands.models import Night
from club.hands.selectors.imports import failures_of
from club.hands.selectors.lookups import nights_of
from club.hands.selectors.nights import overviews_of
from club.members.models import Club
from club.members.panels import HOME_PANELS

NIGHT_PANELS = Panels[Night]()
_LATEST_NIGHTS = 4


@HOME_PANELS.add
def latest_nights(caller: Caller, club: Club) -> Panel | None:
    nights = nights_of(club).order_by("-date")
    figures = {"Hands": club.hands.count(), "Nights": nights.count()}
    if not figures["Hands"]:
        return None
    context = {"overviews": overviews_of(list(nights[:_LATEST_NIGHTS]))}
    return Panel("hands/home_card.html", context, order=30, figures=figures)


@HOME_PANELS.add
def failed_work(caller: Caller, club: Club) -> Panel | None:
    count = failures_of(caller, club).count() if access.may_manage_failures(caller, club) else 0
    return Panel("hands/failures_card.html", {"count": count}, order=0) if count else None
