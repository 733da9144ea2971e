"""Who may do what with a club's hands, imports, share links and failed work.

Which cards a caller sees is decided in `club.hands.privacy`.
"""

from uuid import UUID

from club.common.caller import Caller
from club.common.errors import Forbidden
from club.common.roles import Role
from club.hands.models import Hand, Import, ShareLink
from club.hands.selectors.lookups import get_hand, get_import
from club.members.models import Club, Member
from club.members.selectors.people import get_club


def require_may_pick(caller: Caller, hand: Hand) -> Member:
    """Let only a manager pick whose payout stands in a mismatch."""
    return caller.require(Role.MANAGER, hand.club_id)


def hand_to_pick(caller: Caller, public_id: UUID) -> Hand:
    hand = get_hand(caller, public_id)
    require_may_pick(caller, hand)
    return hand


def require_may_note_cards(caller: Caller, hand: Hand) -> Member:
    """Let any member note a seat's cards for themselves."""
    return caller.require(Role.MEMBER, hand.club_id)


def hand_to_note_cards(caller: Caller, public_id: UUID) -> Hand:
    hand = get_hand(caller, public_id)
    require_may_note_cards(caller, hand)
    return hand


def may_share(caller: Caller, hand: Hand) -> bool:
    return caller.has_role(Role.MEMBER, hand.club_id)


def require_may_share(caller: Caller, hand: Hand) -> Member:
    """Let any member make links to a hand, and list their own, which may show their cards."""
    caller.require_writing()
    return caller.require(Role.MEMBER, hand.club_id)


def hand_to_share(caller: Caller, public_id: UUID) -> Hand:
    hand = get_hand(caller, public_id)
    require_may_share(caller, hand)
    return hand


def require_may_revoke(caller: Caller, link: ShareLink) -> None:
    member = require_may_share(caller, link.hand)
    if link.made_by_id != member.pk and not caller.has_role(Role.MANAGER, member.club_id):
        raise Forbidden("Only whoever made a link, or a manager, can revoke it.")


def require_may_import(caller: Caller, club: Club | UUID) -> Member:
    """Let any member upload files and list the imports, but no visitor of a public club."""
    return caller.require(Role.MEMBER, club)


def club_to_import_into(caller: Caller, slug: str) -> Club:
    club = get_club(caller, slug)
    require_may_import(caller, club)
    return club


def is_uploader(caller: Caller, upload: Import) -> bool:
    member = caller.membership(upload.club_id)
    return member is not None and member.pk == upload.member_id


def may_read_originals(caller: Caller, upload: Import) -> bool:
    """Say whether the caller may see what an import's files say, which is its uploader's cards."""
    return caller.cards_user_id is not None and is_uploader(caller, upload)


def require_may_download(caller: Caller, upload: Import) -> None:
    if not is_uploader(caller, upload):
        raise Forbidden("An original holds its uploader's cards, so only they can have it.")
    if not may_read_originals(caller, upload):
        detail = "An original holds your cards, and this token was made without `cards`."
        raise Forbidden(detail, code="limited_token")


def require_may_name_exporter(caller: Caller, upload: Import) -> None:
    if not is_uploader(caller, upload):
        raise Forbidden("Only the uploader can say whose cards these are.")


def may_change_import(caller: Caller, upload: Import) -> bool:
    """Say whether the caller may undo this import, or have it read again."""
    return is_uploader(caller, upload) or caller.has_role(Role.MANAGER, upload.club_id)


def require_may_change_import(caller: Caller, upload: Import) -> Member:
    member = require_may_import(caller, upload.club_id)
    if not may_change_import(caller, upload):
        raise Forbidden("Only the uploader or a manager can do this.")
    return member


def import_to_change(caller: Caller, public_id: UUID) -> Import:
    upload = get_import(caller, public_id)
    require_may_change_import(caller, upload)
    return upload


def may_manage_failures(caller: Caller, club: Club) -> bool:
    """Say whether the caller may see the club's failed work, and queue it again."""
    return caller.has_role(Role.MANAGER, club)


def require_may_manage_failures(caller: Caller, club: Club | UUID) -> None:
    caller.require(Role.MANAGER, club)
