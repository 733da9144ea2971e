"""Rewrites a club's free text, to take a name out of it."""

from collections.abc import Mapping

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.free_text import Subject, TextKind
from club.common.text import NAME_LENGTH, clean_name, storable
from club.hands.locks import lock_results
from club.members.locks import lock_club
from club.members.models import ChangeType, Club
from club.members.services.changes import record_change
from club.personal import access
from club.personal.selectors import texts
from club.personal.selectors.texts import ClubText
from club.tables.services.locking import lock_all_tables


@transaction.atomic
def edit_text(caller: Caller, *, club: Club, id: str, text: str) -> ClubText:
    """Give other words to every record that has the text with this id."""
    access.require_editing_texts(caller, club)
    lock_results(club.pk)
    old = texts.find_text(caller, club, id)
    if old is None:
        raise Conflict("This text has changed meanwhile.", code="out_of_date", field="id")
    new = _cleaned(club, old.kind, text)
    # A table's row is locked before the club's, which the league's writers hold.
    if old.kind != TextKind.TABLE:
        lock_club(club.pk)
    replace(club, old.kind, {old.text: new})
    record_change(club.pk, ChangeType.CLUB_CHANGED)
    return ClubText(old.kind, new)


def _cleaned(club: Club, kind: TextKind, text: str) -> str:
    longest = texts.longest(club, kind)
    if longest == NAME_LENGTH or kind == TextKind.ENTRANT:
        return clean_name(text, field="text")
    if not 0 < len(text := storable(text.strip())) <= longest:
        raise Invalid(f"This text takes 1 to {longest} characters.", field="text")
    return text


def replace(
    club: Club, kind: TextKind, new: Mapping[str, str], subject: Subject | None = None
) -> None:
    """Replace whole texts of one kind: in the subject's records, or else in all."""
    if not new:
        return
    if kind == TextKind.TABLE:  # Hands have their table's name too, and come later in the order.
        lock_all_tables(club.pk)
    for place, rows in texts.places(club, kind):
        place.write(rows, new, subject)
