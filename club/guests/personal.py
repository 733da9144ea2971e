"""The personal data in requests to play. A request lasts a day at most."""

from club.common.free_text import FreeText, TextKind
from club.common.personal import Columns, declare
from club.guests.models import SeatRequest

declare({SeatRequest: Columns(free_text=[FreeText("name", TextKind.GUEST)], impersonal=["digest"])})
