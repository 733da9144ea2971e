"""Finding or creating a club's nights."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction

from club.hands.models import Night
from club.members.models import Club


def nights_on(*, club: Club, dates: Iterable[date]) -> dict[date, Night]:
    """Return the club's night for each date, creating any that is missing."""
    wanted = set(dates)
    stored = Night.objects.filter(club=club, date__in=wanted)
    nights = {night.date: night for night in stored}
    if missing := sorted(wanted - nights.keys()):
        with transaction.atomic():
            new = [Night(club=club, date=each) for each in missing]
            Night.objects.bulk_create(new, ignore_conflicts=True)
        nights = {night.date: night for night in stored.all()}
    return nights


def night_on(*, club: Club, day: date) -> Night:
    return nights_on(club=club, dates=[day])[day]
