"""Makes the secrets of tokens and links. Those that are shown once are stored as a hash."""

import hashlib
import secrets


def new_secret(prefix: str) -> str:
    return f"{prefix}{secrets.token_urlsafe(32)}"


def new_link_token() -> str:
    """Return 132 random bits for a link that is stored as it is, to be copied again."""
    return new_secret("")[:22]


def digest_of(secret: str) -> str:
    """Return the hash to store. A fast one is enough, as 256 random bits cannot be guessed."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
