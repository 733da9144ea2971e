"""The invitations, password links and join link in a club's list of links."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from django.urls import reverse

from club.common.caller import Caller
from club.common.links import ClubLink, link_kind
from club.members import access
from club.members.models import Club, Link, Purpose
from club.members.selectors import join_links
from club.members.selectors.secret_links import as_club_link, links_of_kind
from club.members.services.join_links import revoke_join_link
from club.members.services.links import LIFETIMES, withdraw_invite


@link_kind(
    "invitation",
    title="Open invitations",
    explanation="Each lets one person join the club.",
    consequence="Nobody will be able to join by it.",
    order=10,
)
def invitations(club: Club) -> Iterator[ClubLink]:
    for link in club.invites.live().select_related("player__merged_into", "made_by__user"):
        whose = f", for {link.player.current}" if link.player else ""
        yield ClubLink(
            id=link.pk,
            opens=f"Joining as a {link.role}{whose}",
            subject_path=reverse("members:members", args=[club.slug]),
            made_by=link.made_by,
            made_at=_made_at(link),
            expires_at=link.expires_at,
            revoke=partial(withdraw_invite, link=link),
        )


@link_kind(
    "password_reset",
    title="Password links",
    explanation="Each sets a member's password once, and so opens their whole account.",
    consequence="The member's password stays as it is.",
    order=11,
)
def password_resets(club: Club) -> Iterator[ClubLink]:
    links = Link.objects.live().filter(purpose=Purpose.RESET, made_by__club=club)
    for link in links.select_related("user", "made_by__user"):
        yield ClubLink(
            id=link.pk,
            opens=f"The account of {link.user}",
            subject_path=reverse("members:members", args=[club.slug]),
            made_by=link.made_by,
            made_at=_made_at(link),
            expires_at=link.expires_at,
            shows_cards=True,
            revoke=partial(_withdraw_reset, club=club, link=link),
        )


@link_kind(
    join_links.KIND,
    title="Join link",
    explanation="It shows the unclaimed players' names, and lets anyone ask to join.",
    consequence="Requests that wait already will stay.",
    order=12,
)
def join_link(club: Club) -> Iterator[ClubLink]:
    for link in links_of_kind(club, join_links.KIND):
        yield as_club_link(
            link,
            opens="Asking to join the club",
            subject_path=reverse("members:members", args=[club.slug]),
            revoke=partial(revoke_join_link, club=club, link_id=link.pk),
        )


def _made_at(link: Link) -> datetime:
    return link.expires_at - LIFETIMES[Purpose(link.purpose)]


def _withdraw_reset(*, caller: Caller, club: Club, link: Link) -> None:
    access.require_managing(caller, club)
    link.delete()
