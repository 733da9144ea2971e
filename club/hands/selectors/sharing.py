"""Reads share links, and what a member could put into one."""

from django.db.models import QuerySet

from club.common.caller import Caller, SharedHand
from club.common.errors import NotFound
from club.hands import access
from club.hands.models import Hand, ShareLink
from club.hands.models.cards import pack_cards, unpack_cards
from club.hands.privacy import seen_by
from club.members.models import Player
from poker.cards.deck import UNKNOWN, Cards


def get_link(token: str) -> ShareLink:
    """Return the link with this token. A link ends with its maker's membership."""
    links = ShareLink.objects.in_force().select_related("hand__club")
    link = links.filter(token=token).first() if token.isascii() and token.isprintable() else None
    if link is None:
        raise NotFound("This link does not exist, or has been revoked.")
    return link


def holder_of(link: ShareLink) -> Caller:
    """Return a caller who sees what the link shows, and nothing else."""
    shown = SharedHand(hand_id=link.hand_id, cards=cards_in(link), mask_names=link.mask_names)
    return Caller(link=shown)


def cards_in(link: ShareLink) -> bytes:
    """Return, packed, those of a link's cards that its maker still knows."""
    if not link.cards:
        return b""
    known = seen_by(link.hand, Caller(user=link.made_by.user)).hole_cards()
    shared = unpack_cards(link.cards).items()
    return pack_cards(
        {seat: cards for seat, cards in shared if {*cards} <= {UNKNOWN, *known.get(seat, ())}}
    )


def own_links(caller: Caller, hand: Hand) -> QuerySet[ShareLink]:
    """Return the caller's links to a hand. Another member's would show that member's cards."""
    member = access.require_may_share(caller, hand)
    return hand.share_links.filter(made_by=member).order_by("made_at")


def own_cards(caller: Caller, hand: Hand) -> dict[int, Cards]:
    """Return the known cards of the caller's player or, if they did not sit, the only known."""
    known = seen_by(hand, caller).hole_cards()
    if seats := own_seats(caller, hand):
        return {seat: known[seat] for seat in seats if seat in known}
    return known if len(known) == 1 else {}


def own_seats(caller: Caller, hand: Hand) -> list[int]:
    """Return the seats in which the caller's own player sat."""
    member = caller.membership(hand.club_id)
    player = Player.objects.filter(member=member).first() if member else None
    return [each.seat for each in hand.lineup if player and each.player_id == player.current_id]
