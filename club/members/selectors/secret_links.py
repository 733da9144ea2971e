"""Finds secret links, and the names that they may show."""

from collections import Counter
from typing import Final
from uuid import UUID

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.links import ClubLink, Revoke
from club.members.models import Club, NamesOnLinks, SecretLink
from club.members.selectors.namesakes import player_labels

DEAD_LINK: Final = "This link does not work, or no longer does. Ask for a new one."


def get_secret_link(kind: str, token: str) -> SecretLink:
    """Return the link that a token opens, or raise NotFound."""
    link = SecretLink.objects.select_related("club").filter(kind=kind, token=token).first()
    if link is None:
        raise NotFound(DEAD_LINK)
    return link


def secret_link_to(kind: str, subject: UUID) -> SecretLink | None:
    """Return the subject's link of this kind, if it has one."""
    return SecretLink.objects.filter(kind=kind, subject=subject).first()


def links_of_kind(club: Club, kind: str) -> list[SecretLink]:
    """Return the club's secret links of one kind, with their makers, for the page of links."""
    return list(club.secret_links.filter(kind=kind).select_related("made_by__user"))


def as_club_link(link: SecretLink, *, opens: str, subject_path: str, revoke: Revoke) -> ClubLink:
    """Return a secret link as the page of links lists it."""
    return ClubLink(
        id=link.pk,
        opens=opens,
        subject_path=subject_path,
        made_by=link.made_by,
        made_at=link.made_at,
        revoke=revoke,
    )


def names_on_links(club: Club) -> dict[UUID, str]:
    """Map every player id of the club to the name that a secret link shows, as the manager chose.

    Players whose short names are the same are numbered, in the order in which they were added.
    """
    if club.names_on_links == NamesOnLinks.FULL:
        return player_labels(Caller(), club)
    rows = club.players.order_by("created_at", "pk").values_list("pk", "name", "merged_into")
    short = {pk: _shortened(name, club.names_on_links) for pk, name, into in rows if not into}
    sharing, seen = Counter(short.values()), Counter[str]()
    for pk, name in short.items():
        seen[name] += 1
        if sharing[name] > 1:
            short[pk] = f"{name} ({seen[name]})"
    return {pk: short[into or pk] for pk, _, into in rows}


def masked_names(club: Club) -> dict[UUID, str]:
    """Map every player id of the club to "Player 1" and so on, in the order of their adding."""
    rows = list(club.players.order_by("created_at", "pk").values_list("pk", "merged_into"))
    numbers = {pk: number for number, (pk, _) in enumerate(rows, start=1)}
    return {pk: f"Player {numbers[into or pk]}" for pk, into in rows}


def _shortened(name: str, choice: str) -> str:
    words = name.split()
    whole = 1 if choice == NamesOnLinks.FIRST_NAME else 0
    return " ".join([*words[:whole], *(f"{word[0]}." for word in words[whole:])])
