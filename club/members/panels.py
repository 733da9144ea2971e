"""The club's home page, to which the apps above add their panels."""

from club.common.panels import Panels
from club.members.models import Club

HOME_PANELS = Panels[Club]()
