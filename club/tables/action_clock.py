"""Keeps the action clocks of dealt tables.

Web processes keep them, and workers do not, so a clock runs out only while players can act.
"""

import logging
import threading
import time
from datetime import timedelta

from django.db import close_old_connections
from django.utils import timezone

from club.tables.services.clocks import restart_clocks, time_out_overdue

_LOOK_SECONDS = 0.5
_OUTAGE = timedelta(seconds=5)
"""A process that has not reached the database for this long could not have taken a move either."""
logger = logging.getLogger(__name__)


class ClockKeeper:
    """Acts for players whose time is up, or gives them a fresh clock if the server was down."""

    def __init__(self) -> None:
        self._looked_at = timezone.now() - _OUTAGE

    def look(self) -> None:
        if timezone.now() - self._looked_at >= _OUTAGE:
            restart_clocks()
            self._looked_at = timezone.now()
        started_at = timezone.now()
        time_out_overdue(by=started_at)
        # If the database stalled just now, the next look counts that as an outage.
        self._looked_at = started_at


def start_keeping_clocks() -> None:
    """Keep the clocks on a thread of this web process, for as long as the process lives."""
    threading.Thread(target=_keep_clocks, name="action clocks", daemon=True).start()


def _keep_clocks() -> None:
    keeper, is_failing = ClockKeeper(), False
    while True:
        try:
            keeper.look()
            is_failing = False
        except Exception:
            if not is_failing:
                logger.warning("The action clocks are stopped for now.", exc_info=True)
            is_failing = True
        close_old_connections()
        time.sleep(_LOOK_SECONDS)
