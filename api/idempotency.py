"""A POST sent again with the same Idempotency-Key gets the first answer, and does nothing."""

import hashlib
import hmac
import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import QueryDict
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.response import Response

from api.json import dumps
from api.models import KeptAnswer
from club.common.errors import Invalid, Refused

HEADER = "Idempotency-Key"
MAX_KEY_LENGTH = 255


def answer_once(post: Callable[..., Response], request: Request, /, **kwargs: Any) -> Response:
    """A refused request keeps nothing, so it may be mended and sent with the same key."""
    key = request.headers[HEADER]
    if len(key) > MAX_KEY_LENGTH:
        raise Invalid(f"An {HEADER} has at most {MAX_KEY_LENGTH} characters.", field=HEADER)
    caller = request.headers["Authorization"] if request.auth else str(request.user.pk)
    secret = salted_hmac(HEADER, f"{caller}\n{key}", algorithm="sha256").digest()
    digest = _request_digest(request, secret)
    with transaction.atomic():
        # A twin that arrives meanwhile waits on this row's unique key.
        kept, is_first = KeptAnswer.objects.get_or_create(
            key=hashlib.sha256(secret).hexdigest(), defaults={"request_digest": digest}
        )
        if is_first:
            response = post(request, **kwargs)
            kept.status = response.status_code
            kept.sealed_body = _mask(dumps(response.data).encode(), secret, kept)
            kept.save()
            return response
    if kept.request_digest != digest:
        detail = f"This {HEADER} was used for a different request."
        raise Refused(detail, code="idempotency_key_reused", field=HEADER)
    data = json.loads(_mask(bytes(kept.sealed_body), secret, kept), parse_float=Decimal)
    return Response(data, kept.status, headers={"Idempotent-Replayed": "true"})


def _request_digest(request: Request, secret: bytes) -> str:
    """Keyed, or the hole cards in a request could be found by trying all 1,326."""
    data: Any = request.data
    if isinstance(data, QueryDict):
        data = {name: list(map(_comparable, values)) for name, values in data.lists()}
    said = dumps([request.get_full_path(), {name: data[name] for name in sorted(data)}])
    return hmac.new(secret, said.encode(), "sha256").hexdigest()


def _comparable(value: Any) -> Any:
    if not isinstance(value, UploadedFile):
        return value
    digest = hashlib.sha256()
    for chunk in value.chunks():
        digest.update(chunk)
    value.seek(0)
    return digest.hexdigest()


def _mask(body: bytes, secret: bytes, kept: KeptAnswer) -> bytes:
    """Its own inverse. An answer may hold a token or cards, which the database must not show."""
    stream = hashlib.shake_256(secret + kept.created_at.isoformat().encode()).digest(len(body))
    return (int.from_bytes(body) ^ int.from_bytes(stream)).to_bytes(len(body))
