"""Finds or creates the player behind a name, and links players to members."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from club.common.caller import Caller
from club.common.errors import Conflict
from club.common.signals import send
from club.common.text import clean_name, name_key, site_name
from club.members import access
from club.members.locks import lock_club
from club.members.models import Alias, ChangeType, Club, Link, Member, Player
from club.members.services.changes import record_change
from club.members.signals import PlayersChanged


class SiteName(NamedTuple):
    """A player as a site's file names them."""

    site: str
    name: str
    site_id: str = ""

    def cleaned(self) -> "SiteName":
        site_id = site_name(self.site_id) if self.site_id else ""
        return SiteName(site_name(self.site), site_name(self.name), site_id)

    def key(self) -> "SiteName":
        """Return what identifies the player: the site's id if there is one, or else the name."""
        return self._replace(name="") if self.site_id else self


def resolve_players(*, club: Club, names: Iterable[SiteName]) -> dict[SiteName, Player]:
    """Return the player to store for each name in a file, even one who has been merged.

    A name that the site has not shown before goes to the player who has that alias or exactly that
    name, unless the site knows them by another id. Otherwise it is a new, unmatched player.
    """
    cleaned = {name: name.cleaned() for name in names}
    known = _players_by_alias(club, list(cleaned.values()))
    if any(name.key() not in known for name in cleaned.values()):
        with transaction.atomic():
            lock_club(club.pk)
            known = _players_by_alias(club, list(cleaned.values()))
            known |= _create_aliases(club, [n for n in cleaned.values() if n.key() not in known])
    return {name: known[clean.key()] for name, clean in cleaned.items()}


def _players_by_alias(club: Club, names: list[SiteName]) -> dict[SiteName, Player]:
    by_name = Q(site_id="", name__in={name.name for name in names if not name.site_id})
    by_id = Q(site_id__in={name.site_id for name in names if name.site_id})
    aliases = club.aliases.filter(by_name | by_id).select_related("player")
    return {SiteName(each.site, each.name, each.site_id).key(): each.player for each in aliases}


def _create_aliases(club: Club, names: list[SiteName]) -> dict[SiteName, Player]:
    """Give each new name an alias, and a new player where it matches none."""
    namesakes = club.players.filter(name__in={name.name for name in names})
    by_name = {player.name: player for player in namesakes.order_by("-created_at")}
    # A manager may have given the alias before anyone knew its id.
    awaited = _players_by_alias(club, [name._replace(site_id="") for name in names if name.site_id])
    with_ids = club.aliases.filter(player__in=[*by_name.values(), *awaited.values()])
    with_ids = with_ids.exclude(site_id="")
    identified = set(with_ids.values_list("site", "player_id"))
    found: dict[SiteName, Player] = {}
    players, aliases = [], []
    for name in names:
        if name.key() in found:
            continue
        player = awaited.get(name._replace(site_id="")) or by_name.get(name.name)
        if player is None or (name.site_id and (name.site, player.pk) in identified):
            player = Player(club=club, name=name.name, is_unmatched=True)
            by_name.setdefault(name.name, player)
            players.append(player)
        if name.site_id:
            identified.add((name.site, player.pk))
        aliases.append(Alias(club=club, player=player, **name._asdict()))
        found[name.key()] = player
    Player.objects.bulk_create(players)
    Alias.objects.bulk_create(aliases)
    return found


def find_players(*, club: Club, names: Iterable[str]) -> dict[str, Player]:
    """Return the existing player for each name that has one, whatever its case and spacing."""
    # Of namesakes the last one listed wins: the oldest who is not merged away.
    players = sorted(club.players.order_by("-created_at"), key=lambda p: not p.merged_into_id)
    exact = {player.name: player for player in players}
    loose = {name_key(player.name): player for player in players}
    matches = {name: exact.get(name) or loose.get(name_key(name)) for name in names}
    return {name: player for name, player in matches.items() if player}


@transaction.atomic
def players_named(*, club: Club, names: Iterable[str], field: str = "player") -> dict[str, Player]:
    """Return the player for each typed name, creating those that are new, or raise Invalid."""
    typed = list(names)
    found, new = draft_players(club=club, names=typed, field=field)
    if new:
        lock_club(club.pk)
        found, new = draft_players(club=club, names=typed, field=field)
        Player.objects.bulk_create(new)
        record_change(club.pk, ChangeType.PLAYERS_CHANGED)
    return found


def draft_players(
    *, club: Club, names: Collection[str], field: str
) -> tuple[dict[str, Player], list[Player]]:
    """Return the player for each name, and those among them who are new and not yet saved."""
    found, new = find_players(club=club, names=names), dict[str, Player]()
    for name in names:
        if name not in found:
            clean = clean_name(name, field=field)
            found[name] = new.setdefault(name_key(clean), Player(club=club, name=clean))
    return found, list(new.values())


def player_named(*, club: Club, name: str, field: str = "player") -> Player:
    return players_named(club=club, names=[name], field=field)[name]


@transaction.atomic
def player_of(*, member: Member) -> Player:
    """Return the member's player. The first call claims one of their name, or creates one."""
    own = Player.objects.filter(member=member)
    if player := own.first():
        return player
    lock_club(member.club_id)
    if player := own.first():
        return player
    name, renamed_at = site_name(member.user.username), member.user.renamed_at
    player = find_players(club=member.club, names=[name]).get(name)
    # Or a member could take any guest's record by taking their name.
    is_renamed = renamed_at is not None and renamed_at > member.joined_at
    if player is None or player.member_id or player.merged_into_id or is_renamed:
        player = Player(club=member.club, name=name)
    player.member, player.is_unmatched = member, False
    player.save()
    record_change(member.club_id, ChangeType.PLAYERS_CHANGED)
    return player


@transaction.atomic
def claim_player(*, member: Member, player: Player) -> None:
    """Make the player the member's own, which settles any request to join that they made.

    This gives the member none of the player's cards.
    """
    lock_club(member.club_id)
    player = member.club.players.get(pk=player.pk).current
    if player.active_member not in (None, member):
        raise Conflict(f"{player} belongs to another member.", code="claimed", field="member_id")
    own = Player.objects.filter(member=member).first()
    if own and own.current_id != player.pk:
        detail = f"{member} plays here as {own} already. A manager can merge {player} into {own}."
        raise Conflict(detail, code="has_player", field="member_id")
    move_member(member, to=player)
    member.club.join_requests.filter(user=member.user_id).delete()
    send(PlayersChanged(club=member.club))


@transaction.atomic
def assign_player(caller: Caller, *, player: Player, member: Member) -> None:
    """Make the player a member's own, on a manager's word."""
    access.require_managing(caller, member.club)
    claim_player(member=member, player=player)


@transaction.atomic
def release_player(caller: Caller, *, player: Player) -> None:
    """Make the player a guest again. Their member keeps the cards that they held."""
    access.require_managing(caller, player.club)
    lock_club(player.club_id)
    Player.objects.filter(pk=player.pk).update(member=None)
    send(PlayersChanged(club=player.club))


def move_member(member: Member, *, to: Player) -> None:
    """Link the member to this player and no other. Call it after `lock_club`."""
    Player.objects.filter(member=member).update(member=None)
    Player.objects.filter(pk=to.pk).update(member=member, is_unmatched=False)
    Link.objects.filter(player=to).delete()
