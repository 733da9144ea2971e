"""What the nights add to the club's home page."""

from club.common.caller import Caller
from club.common.panels import Panel
from club.leagues.selectors.answers import attendance_of, coming_up
from club.members.models import Club
from club.members.panels import HOME_PANELS
from club.nights.selectors import lines_of, played_nights, running_events

_LATEST_NIGHTS = 4
_MOST_RUNNING = 3


@HOME_PANELS.add
def running_or_next(caller: Caller, club: Club) -> Panel | None:
    running = list(running_events(club)[:_MOST_RUNNING])
    planned = next((event for event in coming_up(club) if event.is_planned), None)
    if not (running or planned):
        return None
    context = {
        "running": running,
        "planned": planned,
        "attendance": planned and attendance_of(planned),
    }
    return Panel("nights/_lead.html", context, order=0, column="lead")


@HOME_PANELS.add
def latest_nights(caller: Caller, club: Club) -> Panel | None:
    nights = played_nights(club).order_by("-date")
    counts = {"Nights": nights.count(), "Hands": club.hands.count()}
    if not counts["Nights"]:
        return None
    context = {"lines": lines_of(list(nights[:_LATEST_NIGHTS]))}
    figures = {label: count for label, count in counts.items() if count}
    return Panel("nights/_home_card.html", context, order=30, figures=figures)
