"""Checks passwords, and slows down whoever guesses them."""

from datetime import timedelta

from django.contrib.auth import authenticate
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from club.common.errors import Invalid, TooOften
from club.common.text import name_key
from club.members.models import LoginAttempt, User
from club.members.secrets import digest_of
from club.members.services.accounts import set_password

WINDOW_MINUTES = 15
TRIES_AT_A_NAME_FROM_AN_ADDRESS = 10
# A whole club may share one address, and a stranger should not easily lock a member out.
TRIES_FROM_AN_ADDRESS = TRIES_AT_A_NAME = 100


def address_of(request: HttpRequest) -> str:
    """Return the client's IP address. Behind a trusted proxy, that is not the proxy's."""
    return str(request.META.get("REMOTE_ADDR", ""))[:64]


def check_password(*, username: str, password: str, address: str) -> User:
    """Return the user with this name and password, or raise Invalid or TooOften."""
    name_digest = digest_of(name_key(username))
    _count_try(name_digest, address)
    user = authenticate(username=username, password=password)
    if user is None:
        raise Invalid("That name and password do not match.", code="wrong_password")
    with transaction.atomic():
        LoginAttempt.objects.filter(name_digest=name_digest, address=address).delete()
    return user


def change_password(*, user: User, current: str, password: str, address: str) -> None:
    try:
        check_password(username=user.username, password=current, address=address)
    except Invalid as wrong:
        raise Invalid("That is not your password.", code=wrong.code, field="current") from None
    set_password(user=user, password=password)


@transaction.atomic
def _count_try(name_digest: str, address: str) -> None:
    """Record a try, or raise TooOften.

    It comes before the slow hash, so that tries sent all at once count too.
    """
    since = timezone.now() - timedelta(minutes=WINDOW_MINUTES)
    LoginAttempt.objects.filter(made_at__lt=since).delete()
    at_name = LoginAttempt.objects.filter(name_digest=name_digest)
    if (
        at_name.filter(address=address).count() >= TRIES_AT_A_NAME_FROM_AN_ADDRESS
        or at_name.count() >= TRIES_AT_A_NAME
        or LoginAttempt.objects.filter(address=address).count() >= TRIES_FROM_AN_ADDRESS
    ):
        raise TooOften(f"Too many wrong passwords. Try again in {WINDOW_MINUTES} minutes.")
    LoginAttempt.objects.create(name_digest=name_digest, address=address)
