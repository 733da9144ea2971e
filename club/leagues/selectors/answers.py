"""Reads what is planned, and who is coming."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from club.common.text import alphabetical
from club.leagues.models import Event, Status
from club.leagues.selectors.people import Labels, Person, people
from club.members.models import Club


class Attendance(NamedTuple):
    """The answers to a planned event. Those who said yes are in the order in which they did."""

    coming: list[Person]
    waiting: list[Person]
    """Those beyond the limit on players. The first moves up when somebody drops out."""
    not_coming: list[Person]

    def answer_of(self, player_id: str) -> str:
        """Return the name of the list that a player is in, or nothing if they have not answered."""
        lists = self._asdict().items()
        return next((name for name, listed in lists if player_id in dict(listed)), "")


def attendance_of(event: Event, labels: Labels | None = None) -> Attendance:
    """Return who is coming. Of players who were merged since, the latest answer counts."""
    rows = [
        (str(pk), yes)
        for pk, yes in event.answers.order_by("pk").values_list("player", "is_coming")
    ]
    who = people((pk for pk, _ in rows), labels)
    answers: dict[Person, bool] = {}
    for pk, is_coming in rows:
        if answers.get(who[pk]) != is_coming:
            answers.pop(who[pk], None)
            answers[who[pk]] = is_coming
    yes = [person for person, is_coming in answers.items() if is_coming]
    no = sorted(answers.keys() - set(yes), key=lambda person: alphabetical(person.name))
    places = event.max_players or len(yes)
    return Attendance(yes[:places], yes[places:], no)


def coming_up(club: Club) -> QuerySet[Event]:
    """Return the planned and cancelled events from tonight on, soonest first."""
    ahead = club.events.filter(
        status__in=(Status.PLANNED, Status.CANCELLED),
        night__date__gte=club.night_of(timezone.now()),
    )
    return ahead.select_related("night").order_by("starts_at", "created_at")
