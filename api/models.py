"""What the API itself stores."""

from django.db import models


class KeptAnswer(models.Model):
    """The answer to a form, or to a POST with an Idempotency-Key, kept a day for its repeats."""

    key = models.CharField(primary_key=True, max_length=64)
    request_digest = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    sealed_body = models.BinaryField(default=b"")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
