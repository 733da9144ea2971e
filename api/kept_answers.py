"""Lets one of two like requests go ahead, and gives the other its answer."""

import time

from django.db import transaction

from api.models import KeptAnswer
from api.sealing import Seal
from club.common.errors import Conflict

WAIT_SECONDS = 5
"""A repeat waits this long for the first request to be answered."""


def claim(seal: Seal, request_digest: str = "") -> KeptAnswer | None:
    """Become the first request with this seal and return None, or return the first one's answer.

    The first must then call `keep` or `release`. If its server dies before that, a repeat raises
    Conflict, since nobody knows whether it took effect. A claim inside the view's own transaction
    has no such gap, but then the view holds SQLite's write lock throughout.
    """
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() <= deadline:
        with transaction.atomic():
            kept, is_first = KeptAnswer.objects.get_or_create(
                key=seal.row_key, defaults={"request_digest": request_digest}
            )
        if is_first or kept.status:
            return None if is_first else kept
        time.sleep(0.05)
    raise Conflict(
        "This was sent already, and has no answer yet. Look whether it took effect.",
        code="unanswered",
    )


@transaction.atomic
def keep(seal: Seal, status: int, answer: bytes) -> None:
    KeptAnswer.objects.filter(key=seal.row_key).update(
        status=status, sealed_body=seal.close(answer)
    )


@transaction.atomic
def release(seal: Seal) -> None:
    """Give up a claim, so that the request may be sent again."""
    KeptAnswer.objects.filter(key=seal.row_key).delete()
