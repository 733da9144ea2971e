"""Makes two players one, and parts them again. Neither rewrites a hand or moves a card."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.signals import send
from club.members import access
from club.members.locks import lock_club
from club.members.meetings import meetings_between
from club.members.models import Club, Merge, Player
from club.members.selectors.people import ids_of
from club.members.selectors.pseudonyms import free_pseudonym, is_pseudonym
from club.members.services.players import move_member
from club.members.signals import PlayersChanged


@transaction.atomic
def merge_players(caller: Caller, *, player: Player, into: Player) -> Merge:
    """Make `player` go by the name of `into`, or raise Conflict if they are two people."""
    club = player.club
    manager = access.require_managing(caller, club)
    lock_club(club.pk)
    player, into = (club.players.get(pk=each.pk).current for each in (player, into))
    if player == into:
        raise Invalid("These are one player already.", code="same_player", field="into_id")
    if player.active_member and into.active_member:
        detail = f"{player} and {into} each belong to a member. Unlink one of them first."
        raise Conflict(detail, code="both_members")
    if meeting := next(meetings_between(ids_of(player), ids_of(into)), None):
        raise Conflict(f"{meeting.evidence}, so they are two people.", code="played_together")
    # A removed member moves too where there is room, so that they find their player on returning.
    moved = player.active_member if into.member_id else player.member
    merge = club.merges.create(player=player, into=into, made_by=manager, moved_member=moved)
    if merge.moved_member:
        move_member(merge.moved_member, to=into)
    _follow_merges(club)
    send(PlayersChanged(club=club))
    return merge


@transaction.atomic
def undo_merge(caller: Caller, *, merge: Merge) -> Merge:
    """Part the two players. Other merges stand, so merges can be undone in any order."""
    access.require_managing(caller, merge.club)
    lock_club(merge.club_id)
    merge = Merge.objects.get(pk=merge.pk)
    if merge.undone_at:
        raise Conflict("This merge is undone already.", code="already_undone")
    if merge.moved_member and merge.into.current.member == merge.moved_member:
        move_member(merge.moved_member, to=merge.player)
    merge.undone_at = timezone.now()
    merge.save(update_fields=["undone_at"])
    _follow_merges(merge.club)
    _part_pseudonyms(merge)
    send(PlayersChanged(club=merge.club))
    return merge


def _part_pseudonyms(merge: Merge) -> None:
    """Give the parted player a pseudonym of their own, if the two were anonymised as one."""
    players = merge.club.players
    name = merge.player.name
    if is_pseudonym(name) and players.current().filter(name=name).count() > 1:
        parted = players.filter(Q(pk=merge.player_id) | Q(merged_into=merge.player_id), name=name)
        parted.update(name=free_pseudonym(merge.club))
    merge.player = players.get(pk=merge.player_id)


def _follow_merges(club: Club) -> None:
    """Point each player at the end of their chain of merges."""
    onward = dict(club.merges.filter(undone_at=None).values_list("player", "into"))

    def end_of(pk: UUID) -> UUID:
        while pk in onward:
            pk = onward[pk]
        return pk

    moved = []
    for player in club.players.filter(pk__in=club.merges.values("player")):
        current_id = end_of(player.pk) if player.pk in onward else None
        if player.merged_into_id != current_id:
            player.merged_into_id = current_id
            moved.append(player)
    Player.objects.bulk_update(moved, ["merged_into"])
