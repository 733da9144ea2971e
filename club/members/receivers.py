"""Logs each change to a club's players."""

from club.common.signals import receiver
from club.members.models import ChangeType
from club.members.services.changes import record_change
from club.members.signals import PlayersChanged


@receiver(PlayersChanged)
def log_players_changed(signal: PlayersChanged) -> None:
    record_change(signal.club.pk, ChangeType.PLAYERS_CHANGED)
