"""A remembered membership never outlives what it was true of."""

from django.contrib.auth.models import AnonymousUser
from rest_framework.request import Request

from api.authentication import BearerAuthentication
from club.common.caller import Caller
from club.common.roles import Role
from club.members.services.accounts import create_token
from club.members.services.clubs import change_role, remove_member


def test_a_request_looks_up_a_membership_once(rf, club, manager, django_assert_num_queries):
    request = rf.get("/")
    request.user = manager.user

    with django_assert_num_queries(1):
        assert Caller.of(request).membership(club) == Caller.of(request).membership(club.pk)


def test_the_caller_follows_a_login_and_a_logout(rf, club, manager, member):
    request = rf.get("/")
    for user, expected in [(manager.user, manager), (member.user, member), (AnonymousUser(), None)]:
        request.user = user
        assert Caller.of(request).membership(club) == expected


def test_a_token_does_not_inherit_the_session_beside_it(rf, club, manager, member):
    _, secret = create_token(user=member.user, name="Bot")
    request = rf.get("/", headers={"Authorization": f"Bearer {secret}"})
    request.user = manager.user
    assert Caller.of(request).membership(club) == manager

    api_request = Request(request, authenticators=[BearerAuthentication()])

    assert Caller.of(api_request).membership(club) == member


def test_a_manager_who_steps_down_or_leaves_loses_the_role_at_once(club, manager, member):
    caller = Caller(user=manager.user)
    change_role(caller, member=member, role=Role.MANAGER)

    change_role(caller, member=manager, role=Role.MEMBER)
    assert not caller.has_role(Role.MANAGER, club)

    remove_member(caller, member=manager)
    assert caller.membership(club) is None
