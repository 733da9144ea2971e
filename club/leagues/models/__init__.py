"""The league's models: seasons, events with their results, and the log of corrections."""

from club.leagues.models.corrections import Change, Correction
from club.leagues.models.events import Event, EventKind, Result, Status
from club.leagues.models.seasons import Adjustment, Season

__all__ = ["Adjustment", "Change", "Correction", "Event", "EventKind", "Result", "Season", "Status"]
