"""How the apps above hear of changes to people. Each is sent inside the changing transaction."""

from django.dispatch import Signal

merging = Signal()
"""With `club`, `ids` and `other_ids`: every id of each of two players who are about to become one.

A receiver that knows them to be two people raises `club.errors.Conflict`.
"""

players_changed = Signal()
"""With `club`: players were merged, parted again, renamed or claimed."""

member_removed = Signal()
"""With `member`."""
