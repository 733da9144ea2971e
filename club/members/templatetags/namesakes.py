"""The filter with which a page tells apart two players of one name."""

from collections.abc import Mapping
from uuid import UUID

from django import template

from club.members.models import Player

register = template.Library()


@register.filter
def labelled(player: Player | None, labels: Mapping[UUID, str]) -> str:
    """Write a player's label from `player_labels`, or the own name of one who is merged away."""
    if not player:
        return ""
    return player.name if player.merged_into_id else labels.get(player.pk, player.name)
