"""Writes comments, stars and tags. A club's row is locked while one of its limits is counted."""

from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from club.comments import access, selectors
from club.comments.models import COMMENT_LENGTH, TAG_LENGTH, Comment, HandTag, Star, Tag
from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.owned import no_such
from club.common.rate_limits import RateLimit
from club.common.text import clean_name, clean_paragraphs
from club.hands.models import Hand, HandStatus
from club.members.locks import lock_club
from club.members.models import ChangeType, Member
from club.members.services.changes import record_change

COMMENTS_ON_A_HAND: Final = 500
TAGS_ON_A_HAND: Final = 10
TAGS_IN_A_CLUB: Final = 200
WRITES: Final = RateLimit(120, seconds=60)


def add_comment(*, caller: Caller, hand: Hand, text: str, step: int | None = None) -> Comment:
    """Comment on a finished hand, or on one step of its replay."""
    member = _counted(access.require_may_talk(caller, hand.club_id))
    text = clean_paragraphs(text, field="text", longest=COMMENT_LENGTH)
    if hand.status == HandStatus.PLAYING:
        raise Conflict("A hand can be commented on once it is over.", code="hand_in_play")
    anchor = "" if step is None else _anchor(hand, step)
    with transaction.atomic():
        lock_club(member.club_id)
        if hand.comments.count() >= COMMENTS_ON_A_HAND:
            detail = f"A hand has at most {COMMENTS_ON_A_HAND} comments."
            raise Refused(detail, code="too_many_comments")
        _log_change(hand.key)
        return hand.comments.create(club=member.club, member=member, text=text, anchor=anchor)


def _anchor(hand: Hand, step: int) -> str:
    anchors = selectors.anchors_of(hand)
    if not 0 <= step <= anchors.last_step:
        raise Invalid(f"This hand's steps go from 0 to {anchors.last_step}.", field="step")
    return anchors.of(step)


@transaction.atomic
def edit_comment(*, caller: Caller, comment: Comment, text: str) -> None:
    member = _counted(access.require_may_change(caller, comment))
    text = clean_paragraphs(text, field="text", longest=COMMENT_LENGTH)
    if text == comment.text:
        return
    _log_change(comment.hand_id)
    is_moderated = member.pk != comment.member_id
    changes = {"text": text, "edited_at": timezone.now(), "is_moderated": is_moderated}
    if not Comment.objects.filter(pk=comment.pk).update(**changes):
        raise no_such("comment")
    comment.refresh_from_db(fields=list(changes))


@transaction.atomic
def delete_comment(*, caller: Caller, comment: Comment) -> None:
    access.require_may_change(caller, comment)
    _log_change(comment.hand_id)
    comment.delete()


@transaction.atomic
def set_star(*, caller: Caller, hand: Hand, is_starred: bool) -> None:
    """Give a hand the caller's star, or take it back. It is harmless to repeat."""
    member = _counted(access.require_may_talk(caller, hand.club_id))
    if is_starred:
        Star.objects.get_or_create(club=member.club, hand=hand, member=member)
    else:
        hand.stars.filter(member=member).delete()


@transaction.atomic
def add_tag(*, caller: Caller, hand: Hand, name: str) -> HandTag:
    """Tag a hand, in the spelling that the club has for that tag. It is harmless to repeat."""
    member = _counted(access.require_may_talk(caller, hand.club_id))
    name = clean_name(name.lstrip("# "), longest=TAG_LENGTH)
    lock_club(member.club_id)
    tags = selectors.tags_of(caller, member.club)
    alike = selectors.tags_called(name, tags)
    if already := hand.handtags.filter(tag__in=alike).first():
        return already
    if hand.handtags.count() >= TAGS_ON_A_HAND:
        raise Refused(f"A hand has at most {TAGS_ON_A_HAND} tags.", code="too_many_tags")
    if not alike and len(tags) >= TAGS_IN_A_CLUB:
        detail = f"A club has at most {TAGS_IN_A_CLUB} different tags. Use one of them."
        raise Refused(detail, code="too_many_tags")
    tag = alike[0] if alike else Tag.objects.create(club=member.club, name=name)
    _log_change(hand.key)
    return hand.handtags.create(club=member.club, member=member, tag=tag)


@transaction.atomic
def remove_tag(*, caller: Caller, hand_tag: HandTag) -> None:
    """Take a tag off one hand. The club forgets a tag that is left on none."""
    club = access.require_may_change(caller, hand_tag).club
    lock_club(club.pk)
    _log_change(hand_tag.hand_id)
    hand_tag.delete()
    in_use = Exists(HandTag.objects.filter(tag=OuterRef("pk")))
    club.tags.filter(~in_use, pk=hand_tag.tag_id).delete()


def move_to(new: Hand, *, old_key: int) -> None:
    """Move all that is on a hand to another copy of it, which has another key."""
    Comment.objects.filter(hand=old_key).update(hand=new)
    for model, unique in ((Star, "member"), (HandTag, "tag")):
        rows, there = model.objects.filter(hand=old_key), model.objects.filter(hand=new)
        rows.filter(**{f"{unique}__in": there.values(unique)}).delete()
        rows.update(hand=new)


def _log_change(hand_key: int | None) -> None:
    """Log a change to a hand's comments or tags, unless they are set aside and it is gone."""
    for club_id, hand_id in Hand.objects.filter(key=hand_key).values_list("club", "public_id"):
        record_change(club_id, ChangeType.COMMENTS_CHANGED, hand=hand_id)


def _counted(member: Member) -> Member:
    refusal = f"A member makes at most {WRITES.most} comments, stars and tags a minute."
    WRITES.count(member.pk, refusal)
    return member
