"""The API's views of the caller's own account and tokens."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.members.serializers import accounts as serializers
from club.members.selectors.people import own_memberships
from club.members.services import accounts, logins


class MeView(ApiView):
    @extend_schema(summary="Read your account and its clubs", responses=serializers.Account)
    def get(self, request: Request) -> Response:
        """A token that is limited to a club is told of that one alone."""
        user, caller = self.user(), self.caller
        account = {"user": user, "clubs": own_memberships(caller), "token": caller.token}
        return Response(serializers.Account(account).data)

    @extend_schema(
        summary="Change your account",
        request=serializers.AccountChange,
        responses=serializers.Account,
    )
    def patch(self, request: Request) -> Response:
        user = self.account()
        change = self.body(serializers.AccountChange, partial=True)
        if "name" in change:
            accounts.rename_account(user=user, name=change["name"])
        if "managers_may_reset" in change:
            accounts.let_managers_reset(user=user, allowed=change["managers_may_reset"])
        return self.get(request)


class PasswordView(ApiView):
    @extend_schema(
        summary="Change your password", request=serializers.PasswordChange, responses={204: None}
    )
    def put(self, request: Request) -> Response:
        user, address = self.account(), logins.address_of(request)
        logins.change_password(user=user, address=address, **self.body(serializers.PasswordChange))
        return Response(status=204)


class TokensView(ApiView):
    @paged(serializers.Token, summary="List your API tokens")
    def get(self, request: Request) -> Response:
        tokens = self.account().tokens.select_related("club")
        return self.page(tokens, serializers.Token, ordering=["created_at", "pk"])

    @extend_schema(
        summary="Make an API token",
        request=serializers.TokenIn,
        responses={201: serializers.TokenIssued},
    )
    def post(self, request: Request) -> Response:
        user, given = self.account(), self.body(serializers.TokenIn)
        token, secret = accounts.create_own_token(user=user, **given)
        return Response(serializers.TokenIssued(token, context={"secret": secret}).data, 201)


class TokenView(ApiView):
    @extend_schema(summary="Revoke an API token", responses={204: None})
    def delete(self, request: Request, token_id: UUID) -> Response:
        accounts.revoke_token(user=self.account(), token_id=token_id)
        return Response(status=204)
