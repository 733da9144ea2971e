"""Tells apart the players of a club who share a name."""

from collections import defaultdict
from itertools import chain
from uuid import UUID

from django.utils.dateformat import format as format_date

from club.common.caller import Caller
from club.common.text import name_key
from club.members import access
from club.members.models import Club, Player


def player_labels(caller: Caller, club: Club) -> dict[UUID, str]:
    """Map every player id of the club, merged ones too, to a name that no other player shows.

    Only a shared name gets a hint, as in "Tom (account tom77)" and "Tom (added 6 Mar 2026)".
    """
    rows = list(club.players.order_by("created_at", "pk").values_list("pk", "name", "merged_into"))
    by_name = defaultdict(list)
    for pk, name, merged_into in rows:
        if not merged_into:
            by_name[name_key(name)].append(pk)
    labels = {pk: name for pk, name, _ in rows}
    # A club that imports online play has thousands of players, so only the namesakes are loaded.
    if shared := [ids for ids in by_name.values() if len(ids) > 1]:
        players = club.players.select_related("member__user").in_bulk(list(chain(*shared)))
        groups = [[players[pk] for pk in ids if pk in players] for ids in shared]
        private = _private_hints(club, groups) if access.may_see_members(caller, club) else {}
        for group in groups:
            hints = [private.get(each.pk) or _when_added(each, club) for each in group]
            for number, (player, hint) in enumerate(zip(group, hints, strict=True), start=1):
                labels[player.pk] += f" ({hint if hints.count(hint) == 1 else number})"
    return {pk: labels[merged_into or pk] for pk, _, merged_into in rows}


def _private_hints(club: Club, groups: list[list[Player]]) -> dict[UUID, str]:
    """Return each player's account or else an alias, neither of which an outsider may see."""
    players = [player for group in groups for player in group]
    aliases = club.aliases.filter(player__in=players).order_by("site_id", "site")
    hints = {each.player_id: f"{each.site_label} {each.site_id}".strip() for each in aliases}
    return hints | {each.pk: f"account {each.member}" for each in players if each.active_member}


def _when_added(player: Player, club: Club) -> str:
    return f"added {format_date(player.created_at.astimezone(club.zone), 'j M Y')}"
