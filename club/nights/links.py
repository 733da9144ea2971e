"""The nights' part of a club's list of links."""

from collections.abc import Iterator
from functools import partial

from club.common.links import ClubLink, link_kind
from club.members.models import Club
from club.members.selectors.secret_links import as_club_link, links_of_kind
from club.nights.public import NIGHT
from club.nights.services import revoke_night_link


@link_kind(
    NIGHT,
    title="Shared nights",
    explanation="Each shows one night's results, standings and best hands without a login.",
    consequence="Its picture and its hands end with it. The night's page can make another.",
    order=23,
)
def shared_nights(club: Club) -> Iterator[ClubLink]:
    links = links_of_kind(club, NIGHT)
    nights = club.nights.in_bulk([link.subject for link in links])
    for link in links:
        night = nights[link.subject]
        masked = ", with names hidden" if link.mask_names else ""
        yield as_club_link(
            link,
            opens=f"The night of {night.date.day} {night.date:%b %Y}{masked}",
            subject_path=night.get_absolute_url(),
            revoke=partial(revoke_night_link, night=night),
        )
