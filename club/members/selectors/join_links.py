"""Finds a club's join link, and what it shows to whoever opens it."""

from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from club.common.caller import Caller
from club.common.text import alphabetical
from club.members import access
from club.members.models import Club, Player, SecretLink, User
from club.members.selectors.pseudonyms import is_pseudonym
from club.members.selectors.secret_links import get_secret_link, names_on_links, secret_link_to

KIND = "join"


class OfferedName(NamedTuple):
    """A player who may be claimed, under the name that links show."""

    id: UUID
    name: str


def get_join_link(token: str) -> SecretLink:
    """Return the join link that a token opens, or raise NotFound."""
    return get_secret_link(KIND, token)


def join_link_of(caller: Caller, club: Club) -> SecretLink | None:
    access.require_admitting(caller, club)
    return secret_link_to(KIND, club.pk)


def path_of(link: SecretLink) -> str:
    return reverse("members:join", args=[link.token])


def claimable_players(club: Club) -> list[Player]:
    """Return the players whom a link offers.

    They are nobody's, are not anonymised, and are known from more than a site's hands.
    """
    players = club.players.unclaimed().filter(is_unmatched=False)
    return [player for player in players if not is_pseudonym(player.name)]


def former_player(club: Club, user: User | None) -> Player | None:
    """Return the player who would be a removed member's again on their return."""
    if user is None:
        return None
    own = club.players.filter(member__user=user, member__removed_at__isnull=False).first()
    return own.current if own and own.current.active_member is None else None


def offered_names(club: Club, *, containing: str = "") -> list[OfferedName]:
    """Return the names that a link offers, in alphabetical order.

    The search and the order go by the names as shown, or they would give the full ones away.
    """
    shown, sought = names_on_links(club), alphabetical(containing)
    offered = [OfferedName(p.pk, shown[p.pk]) for p in claimable_players(club) if p.pk in shown]
    found = [each for each in offered if sought in alphabetical(each.name)]
    return sorted(found, key=lambda each: (alphabetical(each.name), each.id))
