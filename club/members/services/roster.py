"""Changes a club's list of players: adds, renames and accepts them, and gives them aliases."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.signals import send
from club.common.text import clean_name, name_key
from club.members import access
from club.members.locks import lock_club
from club.members.models import Alias, ChangeType, Club, Player
from club.members.selectors.lists import site_names
from club.members.services.changes import record_change
from club.members.services.players import find_players, players_named
from club.members.signals import PlayersChanged

MAX_NAMES = 500
_BULLET = re.compile(r"^\s*(?:[-*•\u2013]|\d{1,3}[.)])\s+")


class AddedPlayers(NamedTuple):
    new: list[Player]
    known: list[Player]


def names_in(pasted: str) -> list[str]:
    """Split pasted text into names, without bullets or numbers.

    It has a name on each line, or else one line with commas or semicolons.
    """
    lines = pasted.strip().splitlines()
    if len(lines) == 1:
        lines = lines[0].split(";" if ";" in lines[0] else ",")
    names = (_BULLET.sub("", line).strip().rstrip(",;").strip() for line in lines)
    return [name for name in names if name]


@transaction.atomic
def add_players(caller: Caller, *, club: Club, names: Sequence[str]) -> AddedPlayers:
    """Add a player for each name that the club lacks. One bad name refuses them all."""
    access.require_adding_players(caller, club)
    if not 0 < len(names) <= MAX_NAMES:
        raise Invalid(f"Give 1 to {MAX_NAMES} names at a time.", field="names")
    lock_club(club.pk)
    known = find_players(club=club, names=names)
    players = players_named(club=club, names=names, field="names")
    known_ids = {player.current_id for player in known.values()}
    if club.players.filter(pk__in=known_ids, is_unmatched=True).update(is_unmatched=False):
        record_change(club.pk, ChangeType.PLAYERS_CHANGED)
    return AddedPlayers(
        new=list(dict.fromkeys(players[name] for name in names if name not in known)),
        known=list(club.players.filter(pk__in=known_ids).select_related("member").order_by("name")),
    )


@transaction.atomic
def mark_player(caller: Caller, *, player: Player, unmatched: bool) -> None:
    """Put a player on the list of unmatched names, or take them off it."""
    access.require_managing(caller, player.club)
    record_change(player.club_id, ChangeType.PLAYERS_CHANGED)
    Player.objects.filter(pk=player.pk).update(is_unmatched=unmatched)


@transaction.atomic
def accept_unmatched(caller: Caller, *, club: Club) -> int:
    """Keep every unmatched name as a player of its own, and return how many there were."""
    access.require_managing(caller, club)
    record_change(club.pk, ChangeType.PLAYERS_CHANGED)
    return club.players.unmatched().update(is_unmatched=False)


@transaction.atomic
def rename_player(caller: Caller, *, player: Player, name: str) -> None:
    """Rename a player. Their aliases stay, so that imports go on finding them."""
    access.require_managing(caller, player.club)
    name = clean_name(name)
    if name == player.name:
        return
    lock_club(player.club_id)
    namesake = find_players(club=player.club, names=[name]).get(name)
    if namesake and namesake.current_id != player.current_id:
        detail = f"The club has a player named {namesake}. If they are one person, merge them."
        raise Conflict(detail, code="taken", field="name", player_id=namesake.current_id)
    player.refresh_from_db(fields=["name"])
    player.former_names.get_or_create(name=player.name, site="")
    player.name, player.is_unmatched = name, False
    player.save(update_fields=["name", "is_unmatched"])
    send(PlayersChanged(club=player.club))


@transaction.atomic
def add_alias(caller: Caller, *, player: Player, site: str, name: str, site_id: str = "") -> Alias:
    """Give a player a name on a site, for later imports. Hands stored already need a merge."""
    access.require_managing(caller, player.club)
    club, site, name = player.club, clean_name(site, field="site"), clean_name(name)
    site_id = site_id and clean_name(site_id, field="site_id")
    site = next((each for each in site_names(club) if _site_key(each) == _site_key(site)), site)
    lock_club(club.pk)
    same = club.aliases.filter(site=site, site_id=site_id)
    if taken := (same if site_id else same.filter(name=name)).first():
        holder = taken.player.current
        advice = "" if holder == player.current else " If they are one person, merge them."
        detail = f"{taken} is {holder} already.{advice}"
        raise Conflict(detail, code="taken", field="name", player_id=holder.pk)
    record_change(club.pk, ChangeType.PLAYERS_CHANGED)
    return club.aliases.create(player=player, site=site, name=name, site_id=site_id)


def _site_key(site: str) -> str:
    """Return a key by which `poker now` is PokerNow."""
    return name_key(site).replace(" ", "")


@transaction.atomic
def remove_alias(caller: Caller, *, alias: Alias) -> None:
    """Remove an alias. Hands that were imported under it stay with the player."""
    access.require_managing(caller, alias.club)
    lock_club(alias.club_id)
    if Alias.objects.filter(pk=alias.pk).delete()[0]:
        alias.player.former_names.get_or_create(
            name=alias.name, site=alias.site, site_id=alias.site_id
        )
        record_change(alias.club_id, ChangeType.PLAYERS_CHANGED)
