"""Reads what an open link leads to, and who waits there."""

from typing import NamedTuple, TypeAlias
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.owned import one_of
from club.guests.models import SeatRequest
from club.leagues.models import Event
from club.members.secrets import digest_of
from club.members.selectors.secret_links import DEAD_LINK, get_secret_link, secret_link_to
from club.members.services.players import find_players
from club.tables.access import may_see_open_link, require_running_tables, token_holder
from club.tables.models import Table
from club.tables.services.open_links import PLAY

Game: TypeAlias = Table | Event


class WaitingGuest(NamedTuple):
    id: UUID
    name: str
    is_known: bool
    """Whether the club has a player of this name, whose results theirs would be."""


def get_linked_game(token: str) -> Game:
    """Return the table or tournament that an open link leads to, or raise NotFound."""
    link = get_secret_link(PLAY, token)
    game = (
        link.club.tables.filter(pk=link.subject).first()
        or link.club.events.filter(pk=link.subject).first()
    )
    if game is None:
        raise NotFound(DEAD_LINK)
    return game


def is_open(game: Game) -> bool:
    return not game.is_closed if isinstance(game, Table) else game.is_open


def title_of(game: Game) -> str:
    return game.name if isinstance(game, Table) else game.title


def open_link_path(caller: Caller, game: Game) -> str | None:
    """Return the address of a game's open link, if it has one and the caller may have it."""
    link = may_see_open_link(caller, game.club_id) and secret_link_to(PLAY, game.pk)
    return reverse("guests:play", args=[link.token]) if link else None


def requests_for(caller: Caller, game: Game) -> list[WaitingGuest]:
    """Return those who wait for a seat or an entry, the first to ask first."""
    require_running_tables(caller, game.club_id)
    waiting = list(game.seat_requests.order_by("asked_at").values_list("pk", "name"))
    known = find_players(club=game.club, names=[name for _, name in waiting]) if waiting else {}
    return [WaitingGuest(pk, name, name in known) for pk, name in waiting]


def get_request(caller: Caller, request_id: UUID) -> SeatRequest:
    requests: QuerySet[SeatRequest] = SeatRequest.objects.in_clubs_of(caller)
    return one_of(requests.select_related("table", "event"), "request", pk=request_id)


def own_request(game: Game, secret: str) -> SeatRequest | None:
    return game.seat_requests.filter(digest=digest_of(secret)).first()


def is_let_in(game: Game, secret: str) -> bool:
    """Say whether a guest's token has a seat at the table now, or an entry in the tournament."""
    holder = token_holder(secret)
    if holder is None or holder.sitting_id is None:
        return False
    if isinstance(game, Event):
        return holder.entry_event_id == game.pk
    return game.sittings.seated().held_by(holder.sitting_id).exists()


def seat_path(game: Game, secret: str) -> str:
    """Return the address at which a token plays. A browser sends its fragment to no server."""
    return f"{reverse('replay:seat')}#{'event/' * isinstance(game, Event)}{game.pk}/{secret}"
