"""The services and selectors refuse by themselves, whichever view calls them."""

from functools import partial

import pytest

from club.common.caller import Caller
from club.common.errors import Forbidden
from club.common.roles import Role
from club.members.selectors import lists
from club.members.selectors.suggestions import with_suggestions
from club.members.services import clubs, links, merges, players, roster
from club.personal.services.anonymising import anonymise


def test_each_refuses_the_role_below_its_own(club, as_manager, scorekeeper, member, outsider):
    eva, jan, twin = roster.add_players(as_manager, club=club, names=["Eva", "Jan", "Evie"]).new
    alias = roster.add_alias(as_manager, player=eva, site="GGPoker", name="queen")
    merge = merges.merge_players(as_manager, player=twin, into=eva)
    link, _ = links.invite(as_manager, club=club)
    refused = {
        scorekeeper: [
            partial(clubs.update_club, club=club, is_public=True),
            partial(clubs.change_role, member=member, role=Role.MANAGER),
            partial(clubs.remove_member, member=member),
            partial(links.invite, club=club),
            partial(links.withdraw_invite, link=link),
            partial(links.issue_member_reset_link, member=member),
            partial(merges.merge_players, player=jan, into=eva),
            partial(merges.undo_merge, merge=merge),
            partial(players.assign_player, player=eva, member=member),
            partial(players.release_player, player=eva),
            partial(roster.mark_player, player=eva, unmatched=True),
            partial(roster.accept_unmatched, club=club),
            partial(roster.rename_player, player=eva, name="Eve"),
            partial(roster.add_alias, player=eva, site="GGPoker", name="king"),
            partial(roster.remove_alias, alias=alias),
            partial(anonymise, player=eva, name="Eva"),
            partial(lists.invites_of, club=club),
            partial(with_suggestions, club=club, unmatched=[eva]),
        ],
        member: [partial(roster.add_players, club=club, names=["Uma"])],
        outsider: [
            partial(lists.members_of, club=club),
            partial(lists.merges_of, club=club),
            partial(lists.aliases_of, player=eva),
        ],
    }

    for who, calls in refused.items():
        for call in calls:
            with pytest.raises(Forbidden):
                call(Caller(user=who.user))
