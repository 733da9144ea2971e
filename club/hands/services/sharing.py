"""Links that open one hand without a login."""

import secrets

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict
from club.hands import access
from club.hands.models import Hand, HandStatus, ShareLink
from club.hands.models.cards import pack_cards
from club.hands.selectors.sharing import own_cards

MAX_STEP = 100_000


@transaction.atomic
def share_hand(
    *, caller: Caller, hand: Hand, step: int = 0, mask_names: bool = False, with_cards: bool = False
) -> ShareLink:
    """Make a link to a finished hand. With `with_cards` it shows the caller's own cards too."""
    member = access.require_may_share(caller, hand)
    if hand.status == HandStatus.PLAYING:
        raise Conflict("A hand can be shared once it is over.", code="hand_in_play")
    return ShareLink.objects.create(
        hand=hand,
        token=secrets.token_urlsafe(18),
        made_by=member,
        step=step,
        mask_names=mask_names,
        cards=pack_cards(own_cards(caller, hand)) if with_cards else b"",
    )


def revoke_link(*, caller: Caller, link: ShareLink) -> None:
    access.require_may_revoke(caller, link)
    link.delete()
