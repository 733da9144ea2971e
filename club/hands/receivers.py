"""What the hands do when the club's players change."""

from club.common.queue import queue_on_commit
from club.common.signals import receiver
from club.hands import tasks
from club.members.signals import PlayersChanged


@receiver(PlayersChanged)
def place_uploaders_cards(signal: PlayersChanged) -> None:
    queue_on_commit(tasks.place_own_cards, signal.club.pk)
