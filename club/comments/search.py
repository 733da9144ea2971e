"""The filters of the hand search that go by stars, tags and comments.

For anyone but a member, a club has none of these.
"""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from club.comments import access, selectors
from club.comments.models import Comment, HandTag, Star, Tag
from club.hands.search import Search
from club.hands.search.filters import OneOfFilter, QueryFilter, YesOrNoFilter


def _rows(search: Search, model: type[Comment | Star | HandTag]) -> QuerySet[Any]:
    rows = model.objects.filter(club=search.club)
    return rows if access.may_talk(search.caller, search.club) else rows.none()


def _on_hand(rows: QuerySet[Any]) -> Q:
    return Q(key__in=rows.values("hand"))


def _tags(search: Search) -> list[Tag]:
    is_member = access.may_talk(search.caller, search.club)
    return selectors.tags_of(search.caller, search.club) if is_member else []


def _starred(search: Search, by: str) -> Q:
    stars = _rows(search, Star)
    own = search.caller.membership(search.club)
    return _on_hand(stars.filter(member=own) if by == "me" else stars)


def _tagged(search: Search, name: str) -> Q:
    return _on_hand(HandTag.objects.filter(tag__in=selectors.tags_called(name, _tags(search))))


def _commented(search: Search, wanted: bool) -> Q:
    comments = _rows(search, Comment)
    return _on_hand(comments) if wanted else ~Q(Exists(comments.filter(hand=OuterRef("key"))))


_STARRED = OneOfFilter(
    "Starred",
    "For members: with your own star, or with anyone's.",
    options={"me": "By me", "anyone": "By anyone"},
)
_COMMENTED = YesOrNoFilter("Comments", "For members: the hand has a comment.")

Search.add_filter(
    "starred",
    _STARRED,
    where=_starred,
    menu=lambda search: _STARRED.options if _rows(search, Star).exists() else {},
)
Search.add_filter(
    "tag",
    QueryFilter("Tag", "For members: the name of a tag."),
    where=_tagged,
    menu=lambda search: {tag.name: tag.name for tag in _tags(search)},
)
Search.add_filter(
    "commented",
    _COMMENTED,
    where=_commented,
    menu=lambda search: _COMMENTED.options if _rows(search, Comment).exists() else {},
)
