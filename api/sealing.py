"""Keeps the answer to a request where only a repeat of that request can find it or read it."""

import base64
import hashlib
import hmac
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict

from api.json import dumps
from api.models import KeptAnswer


class Seal:
    """A secret that only this server, one sender and one key give together."""

    def __init__(self, sender: str, key: str) -> None:
        server_key = hashlib.sha256(f"Idempotency-Key{settings.SECRET_KEY}".encode()).digest()
        self._secret = hmac.digest(server_key, f"{sender}\n{key}".encode(), "sha256")
        self.row_key = hashlib.sha256(self._secret).hexdigest()

    def digest(self, address: str, data: Any) -> str:
        """Return a hash of a request, keyed so that its hole cards cannot be found by trial."""
        if isinstance(data, MultiValueDict):
            data = {name: list(map(_comparable, values)) for name, values in data.lists()}
        content = dumps([address, {name: data[name] for name in sorted(data)}])
        return hmac.new(self._secret, content.encode(), "sha256").hexdigest()

    def close(self, answer: bytes) -> bytes:
        """Encrypt an answer, whose tokens and cards the database must not show."""
        return self._cipher().encrypt(answer)

    def open(self, kept: KeptAnswer) -> bytes:
        sealed = bytes(kept.sealed_body)
        try:
            return self._cipher().decrypt(sealed)
        except InvalidToken:
            # Release 0.1.0 sealed its answers with this mask.
            seed = self._secret + kept.created_at.isoformat().encode()
            mask = hashlib.shake_256(seed).digest(len(sealed))
            return (int.from_bytes(sealed) ^ int.from_bytes(mask)).to_bytes(len(sealed))

    def _cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(hmac.digest(self._secret, b"answer", "sha256")))


def _comparable(value: Any) -> Any:
    """Return a form's value as it is, or an uploaded file's hash."""
    if not isinstance(value, UploadedFile):
        return value
    digest = hashlib.sha256()
    for chunk in value.chunks():
        digest.update(chunk)
    value.seek(0)
    return digest.hexdigest()
