"""What the hands add to the club's home page."""

from club.common.caller import Caller
from club.common.panels import Panel
from club.hands import access
from club.hands.selectors.imports import failures_of
from club.members.models import Club
from club.members.panels import HOME_PANELS


@HOME_PANELS.add
def failed_work(caller: Caller, club: Club) -> Panel | None:
    count = failures_of(caller, club).count() if access.may_manage_failures(caller, club) else 0
    return Panel("hands/failures_card.html", {"count": count}, order=0) if count else None
