"""The hands' part of a club's list of links."""

from collections.abc import Iterator
from functools import partial

from club.common.links import ClubLink, link_kind
from club.hands.models import ShareLink
from club.hands.services.sharing import revoke_link
from club.members.models import Club


@link_kind(
    "hand",
    title="Shared hands",
    explanation="Each replays one hand without a login. Only its maker can see its address.",
    consequence="Any member can share the hand again, at a new address.",
    order=30,
)
def shared_hands(club: Club) -> Iterator[ClubLink]:
    links = ShareLink.objects.in_force().filter(hand__club=club)
    for link in links.select_related("hand__night", "made_by__user"):
        hand, day = link.hand, link.hand.night.date
        which = f"Hand {hand.number}" if hand.number else "A hand"
        masked = ", with names hidden" if link.mask_names else ""
        yield ClubLink(
            id=link.pk,
            opens=f"{which} of {day.day} {day:%b %Y}{masked}",
            subject_path=hand.get_absolute_url(),
            made_by=link.made_by,
            made_at=link.made_at,
            shows_cards=link.with_cards,
            revoke=partial(revoke_link, link=link),
        )
