"""Finds out who is calling the API, whether they may write at all, and how often."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from rest_framework import authentication, exceptions, permissions, throttling
from rest_framework.request import Request

from club.common.caller import Caller
from club.common.rate_limits import RecentTries
from club.members.services.accounts import TOKEN_PREFIX, use_token
from club.members.services.logins import address_of
from club.tables.access import ENTRY_TOKEN_PREFIX, SEAT_TOKEN_PREFIX, token_holder

if TYPE_CHECKING:
    from rest_framework.views import APIView


def _identify(secret: str) -> Caller:
    """Return the caller behind an API token or a seat's, or raise AuthenticationFailed."""
    if secret.startswith((SEAT_TOKEN_PREFIX, ENTRY_TOKEN_PREFIX)) and (
        holder := token_holder(secret)
    ):
        return holder
    if secret.startswith(TOKEN_PREFIX) and (token := use_token(secret=secret)):
        if token.has_expired:
            raise exceptions.AuthenticationFailed("The token has expired.", "token_expired")
        return Caller(user=token.user, token=token)
    raise exceptions.AuthenticationFailed("The token is unknown or revoked.", "bad_token")


class BearerAuthentication(authentication.BaseAuthentication):
    """Reads an API token or a seat's token from the Authorization header."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        # Basic credentials belong to a proxy in front of us.
        if scheme.lower() in ("", "basic"):
            return None
        if scheme.lower() != "bearer":
            raise exceptions.NotAuthenticated("Send the token as `Authorization: Bearer TOKEN`.")
        caller = _identify(secret.strip())
        return caller.user or AnonymousUser(), caller

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KnownCallerWrites(permissions.BasePermission):
    """Lets only a known caller write. Anyone may read, and `visible_to` limits what they find."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.method in permissions.SAFE_METHODS or bool(request.successful_authenticator)


class CallerThrottle(throttling.BaseThrottle):
    """Limits each caller's requests in a minute.

    It counts in this process's memory, so that play depends on no cache and writes nothing.
    """

    _requests = RecentTries(seconds=60)

    def allow_request(self, request: Request, view: "APIView") -> bool:
        caller = Caller.of(request)
        token_id = caller.sitting_id or (caller.token and caller.token.pk)
        so_far = self._requests.add(token_id or caller.user_id or address_of(request))
        return not 0 < settings.RATE_LIMIT < so_far

    def wait(self) -> float:
        return self._requests.seconds_left()
