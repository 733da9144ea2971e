"""Works out what anonymising a player would change, delete and leave."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from club.common.caller import Caller
from club.common.free_text import TextKind
from club.common.text import alphabetical
from club.hands.models import ImportFile
from club.members.models import Player
from club.members.selectors.pseudonyms import free_pseudonym
from club.personal import access
from club.personal.names import Names, with_parts
from club.personal.selectors import texts
from club.personal.selectors.identity import Identity
from club.personal.selectors.originals import files_with
from club.personal.selectors.texts import ClubText

_SHORTEST_SITE_ID = 5
"""A shorter one may be a seat's number, and is not looked for in text."""


class TextChange(NamedTuple):
    old: ClubText
    becomes: str


@dataclass
class Plan:
    """All that anonymising a player will do."""

    who: Identity
    matcher: Names
    pseudonym: str
    originals: list[ImportFile]
    texts_changed: list[TextChange] = field(default_factory=list)
    """These are in records that are about the player."""
    texts_left: list[ClubText] = field(default_factory=list)
    """These have one of the names, or a word of one, and may mean the player or not."""

    @property
    def names(self) -> list[str]:
        return sorted(self.who.names, key=lambda name: (alphabetical(name), name))

    @property
    def new_texts(self) -> set[str]:
        """The texts that anonymising will write, which cannot be edited until it has."""
        return {each.becomes for each in self.texts_changed}

    @property
    def key(self) -> str:
        """A digest that differs whenever other things would be changed or deleted."""
        changed = [each.old.id for each in self.texts_changed]
        facts = sorted(self.who.ids), self.names, [file.pk for file in self.originals], changed
        return blake2b(repr(facts).encode(), digest_size=8).hexdigest()


def plan_for(caller: Caller, player: Player) -> Plan:
    """Return the plan for anonymising a player. It may read many files, so hold no lock."""
    player = player.current
    access.require_anonymising(caller, player)
    who = Identity(player)
    originals = files_with(who)
    who.upload_ids |= {file.upload_id for file in originals}
    words = who.names | {each for each in who.site_ids if len(each) >= _SHORTEST_SITE_ID}
    plan = Plan(who, Names(words, who.others_names), free_pseudonym(who.club), originals)
    loosely = Names(words | with_parts(who.names), who.others_names)
    for kind in TextKind:
        _add_texts(plan, kind, loosely)
    return plan


def _add_texts(plan: Plan, kind: TextKind, loosely: Names) -> None:
    club, left = plan.who.club, set()
    found, longest = texts.read(club, kind, plan.who), texts.longest(club, kind)
    theirs = {text for text, is_theirs in found if is_theirs}
    for text, is_theirs in found:
        if is_theirs and plan.matcher.occur_in(text):
            becomes = plan.matcher.replaced(text, plan.pseudonym)[:longest]
            plan.texts_changed.append(TextChange(ClubText(kind, text), becomes))
            left.add(becomes)
        elif is_theirs or not (changes_everywhere(kind) and text in theirs):
            left.add(text)
    plan.texts_left += [ClubText(kind, text) for text in sorted(left) if loosely.occur_in(text)]


def changes_everywhere(kind: TextKind) -> bool:
    """Say whether such a text changes in others' records too, as a table's name must."""
    return kind == TextKind.TABLE
