"""The product's settings, with a database that no other run shares and a quick password hash."""

import secrets

from burncard.settings import *  # noqa: F403
from burncard.settings import DATA_DIR, DATABASE_URL, DATABASES, REST_FRAMEWORK

# SQLite's is a file, so that threads share it as they do in a server.
DATABASES["default"]["TEST"] = {
    "NAME": f"burncard_test_{secrets.token_hex(6)}" if DATABASE_URL else str(DATA_DIR / "test.db")
}
if not DATABASE_URL:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
REST_FRAMEWORK["TEST_REQUEST_DEFAULT_FORMAT"] = "json"
REST_FRAMEWORK["TEST_REQUEST_RENDERER_CLASSES"] = [
    "api.json.ExactJSONRenderer",
    "rest_framework.renderers.MultiPartRenderer",
]
WHITENOISE_AUTOREFRESH = True
# Redis is for the real servers that tests start. Nothing in the test process may reach it.
REDIS_URL = ""
CELERY_BROKER_URL = "memory://localhost"
