"""Enters players in a dealt tournament, and ends one before it is won."""

from typing import NamedTuple

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, NotFound, Refused
from club.hands.locks import lock_results
from club.leagues import access
from club.leagues.models import Event, Status
from club.leagues.selectors.entries import own_entrant, takes_re_entries
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.selectors.tables import directed_tables, entrants_of
from club.leagues.services.directed_tables import chips_owed, lock_directed_tables
from club.leagues.services.planning import start_event
from club.leagues.services.results import save_event
from club.leagues.services.running import running, write_log
from club.leagues.services.steps import allowed_with_seats, ids_in
from club.leagues.services.unit_of_work import UnitOfWork
from club.members.services.players import player_of
from club.tables.access import ENTRY_TOKEN_PREFIX, require_hosting
from club.tables.models import Entrant
from club.tables.selectors import hand_in_play
from club.tables.services.corrections import void_play
from club.tables.services.directing import hand_over
from club.tables.services.play import lock_hand
from club.tables.services.tokens import new_token
from poker.league.scoring import steps
from poker.league.scoring.places import places_by


class Entry(NamedTuple):
    """An entrant and their new token, of which only a digest is stored."""

    entrant: Entrant
    token: str


def enter(
    *,
    caller: Caller,
    event: Event,
    player: str | None = None,
    overrule: bool = False,
    renew: bool = False,
    own_digest: str | None = None,
) -> Entry:
    """Check in the player named, or else the calling member personally, and give them a token.

    One who is in, and whom nobody plays yet, just gets the token. So does one whose host asks to
    `renew` it. `own_digest` is as for `sit_down`.
    """
    member = access.require_entering(caller, event, for_another=player is not None or overrule)
    _require_dealt(event)
    with transaction.atomic():
        tables = lock_directed_tables(directed_tables(event.pk))
        if event.is_planned:
            start_event(caller=caller, event=event)
        with running(event, None) as (work, event):
            named = player or str(player_of(member=member).pk)
            (player_id,) = ids_in(event, steps_of(event), [named], create=True)
            if renew:
                entrant = _entrant_to_renew(caller, event, player_id)
            else:
                _check_in(work, event, player_id, is_personal=player is None, overrule=overrule)
                # A new entrant, so that the cards of an earlier one stay with whoever had those.
                entrant = Entrant(
                    event_id=event.pk, player_id=player_id, host=member, is_personal=player is None
                )
            token = new_token(entrant, ENTRY_TOKEN_PREFIX, own_digest)
            entrant.save()
            hand_over(tables, entrant)
    return Entry(entrant, token)


def re_enter(*, caller: Caller, event: Event) -> Entrant:
    """Enter the holder of an entry's token again, with the same token."""
    with running(event, None) as (work, event):
        entrant, log = own_entrant(caller, event), steps_of(event)
        if entrant is None or entrant != entrants_of(event)[str(entrant.player_id)]:
            raise NotFound("This token's entry has been replaced by a newer one.")
        _require_late_entry(event)
        step = steps.Step(steps.CHECK_IN, [str(entrant.player_id)])
        write_log(work, event, [*log, allowed_with_seats(event, log, step, overrule=False)])
    return entrant


def abandon(*, caller: Caller, event: Event, with_result: bool) -> None:
    """End a dealt tournament now, voiding the hands in play.

    `with_result` places those still in by their chips. Without it, the event counts for nothing.
    """
    member = access.require_scorekeeper(caller, event.club)
    _require_dealt(event)
    with transaction.atomic():
        lock_results(event.club_id)
        tables = lock_directed_tables(directed_tables(event.pk))
        for live in filter(None, map(hand_in_play, tables.tables.values())):
            void_play(lock_hand(live.hand.public_id), member, "The tournament was abandoned.")
        with running(event, None) as (work, event):
            placings = placings_of(event)
            if with_result and not event.tables.exists():
                raise Refused("No hand has been dealt, so there is no result.", code="no_players")
            chips = chips_owed(event, steps.play_tournament(steps_of(event)))
            chips.update({player: sitting.stack for player, sitting in tables.sittings.items()})
            places = places_by(
                {each.player: chips[each.player] for each in placings if each.place == 1}
            )
            event.status = Status.FINISHED if with_result else Status.REMOVED
            save_event(
                work,
                event,
                [each._replace(place=places.get(each.player, each.place)) for each in placings],
            )


def _entrant_to_renew(caller: Caller, event: Event, player_id: str) -> Entrant:
    """Return a player's entrant with the caller as their host, if the caller may be that."""
    entrant = entrants_of(event).get(player_id)
    if entrant is None:
        raise NotFound("That player has no entry.", field="player")
    entrant.host = require_hosting(caller, event.club_id, entrant)
    return entrant


def _check_in(
    work: UnitOfWork, event: Event, player_id: str, *, is_personal: bool, overrule: bool
) -> None:
    """Check a player in, unless they are in already and nobody plays their entry yet."""
    log = steps_of(event)
    game, entrant = steps.play_tournament(log), entrants_of(event).get(player_id)
    if entrant and game.is_in(player_id) and _is_unplayed(entrant):
        return
    # A later entry changes the places of all who are out.
    is_anyone_out = not all(map(game.is_in, game.entries))
    if is_personal and is_anyone_out and not game.is_in(player_id):
        _require_late_entry(event)
    step = steps.Step(steps.CHECK_IN, [player_id])
    write_log(work, event, [*log, allowed_with_seats(event, log, step, overrule=overrule)])


def _is_unplayed(entrant: Entrant) -> bool:
    return entrant.token_made_at is None or (entrant.has_own_token and entrant.digest is None)


def _require_dealt(event: Event) -> None:
    if not event.is_dealt:
        raise Conflict("This is for a dealt tournament, and this one is live.", code="not_dealt")


def _require_late_entry(event: Event) -> None:
    if not takes_re_entries(event):
        raise Refused("Only the director can let you in now.", code="entries_closed")
