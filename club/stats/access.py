"""Who may read statistics: whoever may see the club. Nobody writes them by hand."""

from uuid import UUID

from club.common.caller import Caller
from club.common.owned import one_of
from club.members.models import Player


def player_to_view(caller: Caller, player_id: UUID) -> Player:
    """Return the player whom the id stands for after any merge, or raise NotFound."""
    players = Player.objects.visible_to(caller).select_related("club", "merged_into__club")
    return one_of(players, "player", pk=player_id).current
