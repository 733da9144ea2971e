"""Makes and revokes the links to a tournament's display and to a club's planned nights."""

from uuid import UUID

from club.common.caller import Caller
from club.leagues import access
from club.leagues.models import Event
from club.leagues.selectors.links import DISPLAY, PLANS
from club.leagues.services.checks import require_tournament
from club.leagues.services.unit_of_work import writing
from club.members.models import ChangeType, Club, SecretLink
from club.members.services.changes import record_change
from club.members.services.secret_links import make_secret_link, revoke_secret_link


def share_display(*, caller: Caller, event: Event) -> SecretLink:
    """Return the link to a tournament's display, which is made if it has none."""
    by = access.require_scorekeeper(caller, event.club)
    require_tournament(event)
    with writing(event.club):
        return make_secret_link(by=by, kind=DISPLAY, subject=event.pk)


def share_plans(*, caller: Caller, club: Club) -> SecretLink:
    """Return the link by which people answer, which is made if the club has none."""
    by = access.require_scorekeeper(caller, club)
    with writing(club):
        return make_secret_link(by=by, kind=PLANS, subject=club.pk)


def revoke_link(*, caller: Caller, club: Club, kind: str, subject: UUID) -> None:
    """End one of these links for good. A display that is open goes dark at once."""
    access.require_scorekeeper(caller, club)
    with writing(club):
        revoke_secret_link(kind=kind, subject=subject)
        record_change(club.pk, ChangeType.CLUB_CHANGED)
