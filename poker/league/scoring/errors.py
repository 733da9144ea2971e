"""The error that all of a league's arithmetic raises."""


class LeagueError(ValueError):
    """Something that a league cannot take, with a stable code and the field at fault."""

    def __init__(self, code: str, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
