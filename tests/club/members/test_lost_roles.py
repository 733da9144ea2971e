"""What a member gave out ends with their role, and does not come back with it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from club.common.caller import Caller
from club.common.roles import Role
from club.members.services.clubs import add_member, change_role, remove_member
from club.members.services.links import invite
from tests.api.tables.tables import answer
from tests.club.hands import histories
from tests.club.hands.store import upload

MENDING = import_module("club.members.migrations.0003_mend_names_and_links")


@pytest.mark.parametrize("loss", ["demoted", "removed"])
def test_an_invitation_ends_with_its_makers_role(club, as_manager, member, client, loss):
    change_role(as_manager, member=member, role=Role.MANAGER)
    _, path = invite(Caller(user=member.user), club=club)
    assert client.get(path).status_code == 200

    if loss == "demoted":
        change_role(as_manager, member=member, role=Role.SCOREKEEPER)
    else:
        remove_member(as_manager, member=member)
    add_member(club=club, user=member.user, role=Role.MANAGER)

    assert client.get(path).status_code == 404


@pytest.mark.parametrize("when", ["now", "before upgrading"])
def test_a_removed_members_share_link_does_not_return_with_them(
    club, as_manager, member, member_api, client, when
):
    upload(member, histories.steal(1))
    link = answer(member_api.post(f"/api/v1/hands/{club.hands.get().public_id}/links", {}), 201)

    if when == "now":
        remove_member(as_manager, member=member)
    else:
        club.members.filter(pk=member.pk).update(removed_at=timezone.now())
        MENDING.end_share_links(apps, None)
    add_member(club=club, user=member.user)

    assert client.get(link["url"]).status_code == 404
