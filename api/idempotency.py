"""A POST sent again with the same Idempotency-Key gets the first answer, and does nothing."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from decimal import Decimal
from typing import Any

from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response

from api.json import dumps
from api.kept_answers import claim, keep, release
from api.sealing import Seal
from club.common.errors import Invalid, Refused

HEADER = "Idempotency-Key"
REPLAYED = "Idempotent-Replayed"
MAX_KEY_LENGTH = 255


def answer_once(
    post: Callable[..., Response], is_long_job: bool, request: Request, /, **kwargs: Any
) -> Response:
    """Call the view and keep its answer, or replay the answer that was kept for this key.

    A refused request keeps nothing, so it may be mended and sent with the same key.
    """
    key = request.headers[HEADER]
    if len(key) > MAX_KEY_LENGTH:
        raise Invalid(f"An {HEADER} has at most {MAX_KEY_LENGTH} characters.", field=HEADER)
    seal = Seal(request.headers["Authorization"] if request.auth else str(request.user.pk), key)
    digest = seal.digest(request.get_full_path(), request.data)
    with nullcontext() if is_long_job else transaction.atomic():
        kept = claim(seal, digest)
        if kept is None:
            try:
                response = post(request, **kwargs)
            except Exception:
                if is_long_job:
                    release(seal)
                raise
            keep(seal, response.status_code, dumps(response.data).encode())
            return response
    if kept.request_digest != digest:
        detail = f"This {HEADER} was used for a different request."
        raise Refused(detail, code="idempotency_key_reused", field=HEADER)
    data = json.loads(seal.open(kept), parse_float=Decimal)
    return Response(data, kept.status, headers={REPLAYED: "true"})
