"""Who is looking at a hand."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias
from uuid import UUID

from club.common import owned

if TYPE_CHECKING:
    from club.hands.models import ShareLink


@dataclass(frozen=True, slots=True, kw_only=True)
class Viewer:
    """An account, the holder of a seat's token, the holder of a share link, or nobody known."""

    user: owned.Viewer = None
    sitting_id: UUID | None = None
    link: "ShareLink | None" = None

    @classmethod
    def of(cls, request: Any) -> "Viewer":
        """The sender of a request to a page or the API. A seat's token brings its own `viewer`."""
        return getattr(getattr(request, "auth", None), "viewer", None) or cls(user=request.user)

    @property
    def user_id(self) -> UUID | None:
        return self.user.pk if self.user else None


AnyViewer: TypeAlias = "Viewer | owned.Viewer"


def as_viewer(viewer: AnyViewer) -> Viewer:
    return viewer if isinstance(viewer, Viewer) else Viewer(user=viewer)
