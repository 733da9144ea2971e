from uuid import UUID

from club.errors import Conflict
from club.hands.models import Hand
from club.hands.selectors import get_hand
from club.hands.services.live import add_cards
from club.members.selectors import require_member
from club.tables.access import Caller
from club.tables.models import Mode, Table
from poker.cards import Cards


def note_cards(*, caller: Caller, hand_id: UUID, seat: int, cards: Cards) -> Hand:
    """A seat's hole cards, for this member's eyes only. No cards take the note back."""
    hand = get_hand(caller.viewer, hand_id)
    member = require_member(caller.user, hand.club_id)
    # A guess would count as a card that they may see, and so get its place in the deck.
    if Table.objects.filter(pk=hand.table_id, mode=Mode.DEALT).exists():
        raise Conflict("A dealt hand knows its cards already.", code="recorded_only")
    add_cards(hand=hand, member=member, seat=seat, cards=cards)
    return hand
