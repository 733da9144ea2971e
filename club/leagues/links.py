"""The league's part of a club's list of links."""

from collections.abc import Iterator
from functools import partial
from uuid import uuid5

from django.urls import reverse

from club.common.links import ClubLink, link_kind
from club.leagues.selectors.links import DISPLAY, PLANS
from club.leagues.services.links import revoke_link
from club.leagues.services.seasons import share_season
from club.members.models import Club, SecretLink
from club.members.selectors.secret_links import as_club_link, links_of_kind


@link_kind(
    "standings",
    title="Public standings",
    explanation="Each shows one season's standings and results without a login.",
    consequence="The season's page can make another, at a new address.",
    order=20,
)
def public_standings(club: Club) -> Iterator[ClubLink]:
    seasons = club.seasons.exclude(link_token=None).defer("table", "race")
    for season in seasons.select_related("link_made_by__user"):
        yield ClubLink(
            id=uuid5(season.pk, str(season.link_token)),
            opens=f"The standings of {season}",
            subject_path=season.get_absolute_url(),
            made_by=season.link_made_by,
            made_at=season.link_made_at,
            revoke=partial(share_season, season=season, shared=False),
        )


@link_kind(
    PLANS,
    title="Planned nights",
    explanation="It shows the planned nights and the regulars' names, and takes their answers.",
    consequence="Calendars that follow it will stop. The answers stay.",
    order=21,
)
def planned_nights(club: Club) -> Iterator[ClubLink]:
    for link in links_of_kind(club, PLANS):
        yield _listed(
            link, "Answering for planned nights", reverse("nights:list", args=[club.slug])
        )


@link_kind(
    DISPLAY,
    title="Displays",
    explanation="Each shows one tournament's clock, seats and prizes, and its season's standings.",
    consequence="Screens that show it go dark. The night's page can make another.",
    order=22,
)
def displays(club: Club) -> Iterator[ClubLink]:
    links = links_of_kind(club, DISPLAY)
    shown = club.events.select_related("night").only("name", "kind", "club", "night__date")
    events = shown.in_bulk([link.subject for link in links])
    for link in links:
        event = events[link.subject]
        yield _listed(link, f"The display for {event}", event.get_absolute_url())


def _listed(link: SecretLink, opens: str, subject_path: str) -> ClubLink:
    return as_club_link(
        link,
        opens=opens,
        subject_path=subject_path,
        revoke=partial(revoke_link, club=link.club, kind=link.kind, subject=link.subject),
    )
