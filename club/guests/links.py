"""The open links in a club's list of links."""

from collections.abc import Iterator
from functools import partial

from club.common.links import ClubLink, link_kind
from club.guests.selectors import Game
from club.members.models import Club
from club.members.selectors.secret_links import as_club_link, links_of_kind
from club.tables.services.open_links import PLAY, revoke_open_link


@link_kind(
    PLAY,
    title="Open links to play",
    explanation="Each lets anyone ask a host for a seat at one table or tournament.",
    consequence="Those who came in by it keep their seats.",
    order=35,
)
def open_links(club: Club) -> Iterator[ClubLink]:
    links = {link.subject: link for link in links_of_kind(club, PLAY)}
    events = club.events.select_related("night").defer("log")
    games: list[Game] = [*club.tables.filter(pk__in=links), *events.filter(pk__in=links)]
    for game in games:
        yield as_club_link(
            links[game.pk],
            opens=f"Asking to play at {game}",
            subject_path=game.get_absolute_url(),
            revoke=partial(revoke_open_link, club_id=club.pk, subject=game.pk),
        )
