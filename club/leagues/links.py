"""The league's part of a club's list of links."""

from collections.abc import Iterator
from functools import partial
from uuid import uuid5

from club.common.links import ClubLink, link_kind
from club.leagues.services.seasons import share_season
from club.members.models import Club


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
