"""Makes the open link through which guests ask to play at a table or in a tournament."""

from typing import Final
from uuid import UUID

from club.common.caller import Caller
from club.members.models import SecretLink
from club.members.services.secret_links import make_secret_link, revoke_secret_link
from club.tables.access import require_running_tables

PLAY: Final = "play"


def make_open_link(*, caller: Caller, club_id: UUID, subject: UUID) -> SecretLink:
    """Return the open link of a dealt table or tournament, which is made if it has none."""
    return make_secret_link(by=require_running_tables(caller, club_id), kind=PLAY, subject=subject)


def revoke_open_link(*, caller: Caller, club_id: UUID, subject: UUID) -> None:
    """End the link. Those who came in by it keep their seats."""
    require_running_tables(caller, club_id)
    revoke_secret_link(kind=PLAY, subject=subject)
