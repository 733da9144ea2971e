"""Takes a yes or a no to a planned event, from a member or through the club's link."""

from typing import Final
from uuid import UUID

from club.common.caller import Caller
from club.common.errors import Conflict, NotFound
from club.common.rate_limits import RateLimit
from club.leagues import access
from club.leagues.models import Answer, Event
from club.leagues.selectors.answers import attendance_of
from club.leagues.selectors.links import PlansLink
from club.leagues.services.players import player_ids
from club.leagues.services.unit_of_work import writing
from club.members.models import ChangeType, Player
from club.members.services.changes import record_change
from club.members.services.players import player_of

# A whole club may answer from one pub's address.
FROM_AN_ADDRESS: Final = RateLimit(30, seconds=60)
THROUGH_A_LINK: Final = RateLimit(120, seconds=60)
_TOO_OFTEN: Final = "Too many answers have come through this link. Try again in a minute."


def answer(*, caller: Caller, event: Event, is_coming: bool, player: str | None = None) -> None:
    """Answer for the calling member or, as a scorekeeper, for the player who is named."""
    member = access.require_answering(caller, event.club, for_another=player is not None)
    with writing(event.club):
        if player is None:
            player_id = player_of(member=member).pk
        else:
            player_id = UUID(player_ids(club=event.club, named=[player], field="player")[0])
        _store(event, player_id, is_coming)


def answer_by_link(
    *, link: PlansLink, event_id: UUID, player_id: UUID, is_coming: bool, address: str
) -> Event:
    """Answer for one of the players whom a link lists, and return the event."""
    FROM_AN_ADDRESS.count((link.token, address), _TOO_OFTEN)
    THROUGH_A_LINK.count(link.token, _TOO_OFTEN)
    event = link.event(event_id)
    with writing(link.club):
        if str(player_id) not in dict(link.players(event)):
            raise NotFound("That name is not on the club's list.", field="player")
        _store(event, player_id, is_coming)
    return event


def _store(event: Event, player_id: UUID, is_coming: bool) -> None:
    event.refresh_from_db()
    if not event.is_planned:
        raise Conflict(f"This event is {event.status}, so it takes no answers.", code="not_planned")
    player = Player.objects.get(pk=player_id).current
    before = attendance_of(event).answer_of(str(player.pk))
    # A second yes keeps its place in the line.
    if not before or (before != "not_coming") != is_coming:
        event.answers.filter(player=player).delete()
        Answer.objects.create(event=event, player=player, is_coming=is_coming)
        record_change(event.club_id, ChangeType.EVENT_CHANGED, event=event.pk)
