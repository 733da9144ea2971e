"""Links that open one hand without a login."""

import secrets

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Forbidden, NotFound
from club.hands.models import Hand, HandStatus, ShareLink
from club.hands.models.cards import pack_cards
from club.hands.privacy import seen_by
from club.members.models import Member, Player
from poker.cards.deck import Cards

MAX_STEP = 100_000


@transaction.atomic
def share_hand(
    *, hand: Hand, member: Member, step: int = 0, mask_names: bool = False, with_cards: bool = False
) -> ShareLink:
    if hand.status == HandStatus.PLAYING:
        raise Conflict("A hand can be shared once it is over.", code="hand_in_play")
    return ShareLink.objects.create(
        hand=hand,
        token=secrets.token_urlsafe(18),
        made_by=member,
        step=step,
        mask_names=mask_names,
        cards=pack_cards(own_cards(hand=hand, member=member)) if with_cards else b"",
    )


def own_cards(*, hand: Hand, member: Member) -> dict[int, Cards]:
    """Of the cards that the member knows, their player's; or the only ones, if they did not sit."""
    known = seen_by(hand, Caller(user=member.user)).hole_cards()
    if seats := own_seats(hand=hand, member=member):
        return {seat: known[seat] for seat in seats if seat in known}
    return known if len(known) == 1 else {}


def own_seats(*, hand: Hand, member: Member) -> list[int]:
    player = Player.objects.filter(member=member).first()
    return [each.seat for each in hand.lineup if player and each.player_id == player.current_id]


@transaction.atomic
def revoke_link(*, link: ShareLink, member: Member) -> None:
    if link.made_by_id != member.pk and not member.is_manager:
        raise Forbidden("Only whoever made a link, or a manager, can revoke it.")
    link.delete()


def open_link(*, token: str) -> ShareLink:
    """A link ends with its maker's membership."""
    links = ShareLink.objects.select_related("hand__club").filter(made_by__removed_at=None)
    link = links.filter(token=token).first() if token.isascii() and token.isprintable() else None
    if link is None:
        raise NotFound("This link does not exist, or has been revoked.")
    return link
