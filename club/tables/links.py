"""The tables' part of a club's list of links."""

from collections.abc import Iterator
from functools import partial
from uuid import uuid5

from django.urls import reverse

from club.common.links import ClubLink, link_kind
from club.members.models import Club
from club.tables.models import Entrant, Sitting
from club.tables.services.tokens import revoke_entry_token, revoke_token


@link_kind(
    "seat",
    title="Guests' seats",
    explanation="Each plays one seat, and goes on reading its hands after the guest has left.",
    consequence="A guest who is still seated keeps the chips, but needs a new link to play on.",
    order=40,
)
def guests_seats(club: Club) -> Iterator[ClubLink]:
    guests = Sitting.objects.filter(table__club=club, is_personal=False).exclude(digest=None)
    for sitting in guests.select_related("table", "player__merged_into", "host__user"):
        what = "The past hands of" if sitting.left_at else f"Seat {sitting.seat}, as"
        yield ClubLink(
            id=uuid5(sitting.pk, str(sitting.digest)),
            opens=f"{what} {sitting} at {sitting.table}",
            subject_path=sitting.table.get_absolute_url(),
            made_by=sitting.host,
            made_at=sitting.token_made_at or sitting.sat_at,
            shows_cards=sitting.table.is_dealt,
            revoke=partial(revoke_token, sitting=sitting),
        )
    entrants = Entrant.objects.filter(host__club=club, is_personal=False).exclude(digest=None)
    for entrant in entrants.select_related("player__merged_into", "host__user"):
        yield ClubLink(
            id=uuid5(entrant.pk, str(entrant.digest)),
            opens=f"A tournament entry, as {entrant}",
            subject_path=reverse("leagues:event", args=[club.slug, entrant.event_id]),
            made_by=entrant.host,
            made_at=entrant.token_made_at,
            shows_cards=True,
            revoke=partial(revoke_entry_token, entrant=entrant),
        )
