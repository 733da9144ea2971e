"""Who may anonymise a player, and edit texts. Every account may download its own data."""

from uuid import UUID

from club.common.caller import Caller
from club.common.errors import Forbidden
from club.common.roles import Role
from club.members.models import Club, Player
from club.members.selectors.people import get_player


def require_anonymising(caller: Caller, player: Player) -> None:
    member = caller.require(Role.MEMBER, player.club)
    if player.member_id != member.pk and not caller.has_role(Role.MANAGER, player.club):
        raise Forbidden("Only a manager, or the player's own member, can anonymise them.")


def player_to_anonymise(caller: Caller, player_id: UUID, *, club: Club) -> Player:
    """Return the player with this id, or the one whom they were merged into."""
    player = get_player(caller, player_id, club=club).current
    require_anonymising(caller, player)
    return player


def require_editing_texts(caller: Caller, club: Club) -> None:
    caller.require(Role.MANAGER, club)
