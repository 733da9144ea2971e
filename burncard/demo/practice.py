"""Offers the demo's visitors a hand against house bots, at a table in a club of its own."""

import secrets
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from burncard.demo.club import DEMO_ID
from club.common.caller import Caller
from club.common.errors import Conflict
from club.common.forms import refusals_as_messages
from club.common.owned import one_of
from club.common.panels import Panel
from club.common.rate_limits import RateLimit
from club.guests.selectors import seat_path
from club.hands.locks import lock_results
from club.members.locks import lock_club
from club.members.models import Club, Member
from club.members.panels import HOME_PANELS
from club.members.services.clubs import create_club
from club.members.services.logins import address_of
from club.nights.public import NIGHT
from club.tables.models import Mode
from club.tables.services.locking import lock_all_tables
from club.tables.services.seats import sit_down
from club.tables.services.tables import create_table

MAX_TABLES: Final = 20
LIFETIME: Final = timedelta(minutes=30)
FROM_AN_ADDRESS: Final = RateLimit(5, seconds=600)
_SLUG: Final = "practice-"
_BOTS: Final = ("Ace the bot", "Deuce the bot", "Trey the bot")
_TABLE: Final = {
    "name": "Against the house",
    "mode": Mode.DEALT,
    "size": len(_BOTS) + 1,
    "clock": 45,
    "time_bank": 60,
    "auto_deal": True,
    "deal_delay": 0,
    "reset_stacks": True,
}


@HOME_PANELS.add
def offer(caller: Caller, club: Club) -> Panel | None:
    if club.pk != DEMO_ID:
        return None
    # Only members find a night's link by themselves, and the demo has none who log in.
    context = {"night_link": club.secret_links.filter(kind=NIGHT).first()}
    return Panel("demo/_practice.html", context, order=1, column="lead")


@require_POST
def play_a_hand(request: HttpRequest) -> HttpResponse:
    demo = one_of(Club.objects.all(), "club", pk=DEMO_ID)
    with refusals_as_messages(request):
        FROM_AN_ADDRESS.count(address_of(request), "You have had several tables. Try again later.")
        return redirect(_open_table(demo))
    return redirect(demo)


@transaction.atomic
def _open_table(demo: Club) -> str:
    """Seat the bots and a visitor at a new table, and return the address of the visitor's seat."""
    lock_club(demo.pk)
    if _practice_clubs().count() >= MAX_TABLES:
        raise Conflict("All the house's tables are taken. Try again in a few minutes.")
    host = demo.members.earliest("joined_at").user
    club = create_club(name="Practice", slug=f"{_SLUG}{secrets.token_hex(8)}", manager=host)
    caller = Caller(user=host)
    table = create_table(caller=caller, club=club, settings=_TABLE)
    for seat, name in enumerate(_BOTS, 1):
        sit_down(caller=caller, table_id=table.pk, seat=seat, player=name)
    table.sittings.update(is_bot=True, digest=None)
    token = sit_down(caller=caller, table_id=table.pk, seat=table.size, player="Visitor").token
    club.tables.update(deal_delay=4)  # the first hand has been scheduled with no pause
    # The query tells the page why its seat is gone, once the table has been deleted.
    return seat_path(table, token).replace("#", "?practice#")


def delete_old_tables() -> None:
    """Delete each practice club that has had its time, with its table and its hands."""
    for club in _practice_clubs().filter(created_at__lt=timezone.now() - LIFETIME):
        with transaction.atomic():
            lock_results(club.pk)
            lock_all_tables(club.pk)
            club.delete()


def _practice_clubs() -> QuerySet[Club]:
    """Return the clubs that the demo's host opened. Nobody can log in as that host."""
    host = Member.objects.filter(club=DEMO_ID).order_by("joined_at").values("user")[:1]
    founded = Club.objects.filter(slug__startswith=_SLUG, members__user=Subquery(host))
    return founded.exclude(pk__in=Member.objects.exclude(user=Subquery(host)).values("club"))
