"""Bases for everything that a club stores."""

import uuid
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, TypeVar

from django.db import models

from club.common.errors import NotFound

if TYPE_CHECKING:
    from django.contrib.auth.base_user import AbstractBaseUser
    from django.contrib.auth.models import AnonymousUser

Viewer: TypeAlias = "AbstractBaseUser | AnonymousUser | None"
M = TypeVar("M", bound=models.Model)


class UUIDModel(models.Model):
    """A row whose id may appear in a URL, and so cannot be guessed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True


class ClubOwnedQuerySet(models.QuerySet[M]):
    club_path: ClassVar[str] = "club"
    """The lookup that leads from the model to its club, such as `season__club`."""

    def visible_to(self, user: Viewer) -> Self:
        """The rows of the user's own clubs and of public ones."""
        public = models.Q(**{f"{self.club_path}__is_public": True})
        return self.filter(public | self._in_clubs_of(user))

    def in_clubs_of(self, user: Viewer) -> Self:
        """The rows of the user's own clubs: for what even a public club keeps to its members."""
        return self.filter(self._in_clubs_of(user))

    def _in_clubs_of(self, user: Viewer) -> models.Q:
        return models.Q(**{f"{self.club_path}__in": club_ids_of(user)})


def one_of(rows: models.QuerySet[M], what: str, **lookup: Any) -> M:
    """The row, among those that the viewer may see, or NotFound."""
    row = rows.filter(**lookup).first()
    if row is None:
        raise no_such(what)
    return row


def no_such(what: str) -> NotFound:
    """The same whether it is missing or hidden."""
    return NotFound(f"There is no such {what}, or you may not see it.")


def club_ids_of(user: Viewer) -> Any:
    """The ids of the clubs that the user belongs to, for an `__in` lookup."""
    memberships = getattr(user, "memberships", None)
    return () if memberships is None else memberships.active().values("club_id")
