"""The errors with which a service refuses. The API and the pages each show them their own way."""

from typing import Any


class Problem(Exception):
    """A refusal, with the HTTP status that it gets.

    `code` is stable, for programs. `detail` is a sentence, for people. `field` names the input at
    fault, and `extra` is added to the API's answer.
    """

    status = 400
    code = "invalid"

    def __init__(
        self, detail: str, *, code: str | None = None, field: str | None = None, **extra: Any
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.field = field
        self.extra = extra


class Invalid(Problem):
    """The input is malformed."""


class Forbidden(Problem):
    """The caller may see this, but not do that to it."""

    status = 403
    code = "forbidden"


class NotFound(Problem):
    """It does not exist, or the caller may not know that it does."""

    status = 404
    code = "not_found"


class Conflict(Problem):
    """The request clashes with what is stored now."""

    status = 409
    code = "conflict"


class TooLarge(Problem):
    """The input is over a stated limit of size."""

    status = 413
    code = "too_large"


class Refused(Problem):
    """The input is well formed, but a rule forbids it."""

    status = 422
    code = "refused"


class TooOften(Problem):
    """The caller is over a stated limit of rate."""

    status = 429
    code = "throttled"
