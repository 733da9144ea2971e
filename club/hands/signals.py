"""How the apps above hear of changes to hands. A change is sent with `club_id`."""

from django.dispatch import Signal

hands_settled = Signal()
"""With `hands`, a list of (hand, its night's date, its seat rows): results that are new.

Sent inside the writing transaction, under `lock_results`. From an import, the hands and rows are
tuples with the models' attributes.
"""

nights_changed = Signal()
"""With `dates`: results on those nights changed or went. Sent as `hands_settled` is."""

hands_dropping = Signal()
"""With `ids`: these hands are about to be deleted. Sent as `hands_settled` is."""

hands_dropped = Signal()
"""With `dates`: the hands of the last `hands_dropping` are gone from those nights."""

club_rebuilt = Signal()
"""Every hand has been settled again. Sent outside any transaction."""

showing_night = Signal()
"""With `night`, `user` and `member`, as its page is drawn. A receiver may give a `HomeCard`."""
