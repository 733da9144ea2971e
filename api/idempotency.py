"""A POST sent again with the same Idempotency-Key gets the first answer, and does nothing."""

import base64
import hashlib
import hmac
import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import QueryDict
from rest_framework.request import Request
from rest_framework.response import Response

from api.json import dumps
from api.models import KeptAnswer
from club.common.errors import Invalid, Refused

HEADER = "Idempotency-Key"
MAX_KEY_LENGTH = 255


def answer_once(post: Callable[..., Response], request: Request, /, **kwargs: Any) -> Response:
    """Call the view and keep its answer, or replay the answer that was kept for this key.

    A refused request keeps nothing, so it may be mended and sent with the same key.
    """
    key = request.headers[HEADER]
    if len(key) > MAX_KEY_LENGTH:
        raise Invalid(f"An {HEADER} has at most {MAX_KEY_LENGTH} characters.", field=HEADER)
    secret = _secret_of(request, key)
    digest = _request_digest(request, secret)
    with transaction.atomic():
        # A twin that arrives meanwhile waits on this row's unique key.
        kept, is_first = KeptAnswer.objects.get_or_create(
            key=hashlib.sha256(secret).hexdigest(), defaults={"request_digest": digest}
        )
        if is_first:
            response = post(request, **kwargs)
            kept.status = response.status_code
            kept.sealed_body = _cipher(secret).encrypt(dumps(response.data).encode())
            kept.save()
            return response
    if kept.request_digest != digest:
        detail = f"This {HEADER} was used for a different request."
        raise Refused(detail, code="idempotency_key_reused", field=HEADER)
    data = json.loads(_unseal(kept, secret), parse_float=Decimal)
    return Response(data, kept.status, headers={"Idempotent-Replayed": "true"})


def _secret_of(request: Request, key: str) -> bytes:
    """Derive a secret that only this server, this sender and this key give together."""
    sender = request.headers["Authorization"] if request.auth else str(request.user.pk)
    server_key = hashlib.sha256(f"{HEADER}{settings.SECRET_KEY}".encode()).digest()
    return hmac.digest(server_key, f"{sender}\n{key}".encode(), "sha256")


def _request_digest(request: Request, secret: bytes) -> str:
    """Return a hash of the request, keyed so that its hole cards cannot be found by trial."""
    data: Any = request.data
    if isinstance(data, QueryDict):
        data = {name: list(map(_comparable, values)) for name, values in data.lists()}
    content = dumps([request.get_full_path(), {name: data[name] for name in sorted(data)}])
    return hmac.new(secret, content.encode(), "sha256").hexdigest()


def _comparable(value: Any) -> Any:
    """Return a form's value as it is, or an uploaded file's hash."""
    if not isinstance(value, UploadedFile):
        return value
    digest = hashlib.sha256()
    for chunk in value.chunks():
        digest.update(chunk)
    value.seek(0)
    return digest.hexdigest()


def _cipher(secret: bytes) -> Fernet:
    """Return the cipher for an answer, whose tokens and cards the database must not show."""
    return Fernet(base64.urlsafe_b64encode(hmac.digest(secret, b"answer", "sha256")))


def _unseal(kept: KeptAnswer, secret: bytes) -> bytes:
    sealed = bytes(kept.sealed_body)
    try:
        return _cipher(secret).decrypt(sealed)
    except InvalidToken:
        # Release 0.1.0 sealed its answers with this mask.
        mask = hashlib.shake_256(secret + kept.created_at.isoformat().encode()).digest(len(sealed))
        return (int.from_bytes(sealed) ^ int.from_bytes(mask)).to_bytes(len(sealed))
