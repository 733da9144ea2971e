"""Takes a player's names out of a club. Hands and results refer to players by id, so they stay."""

import secrets
from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.free_text import TextKind
from club.common.signals import send
from club.common.text import name_key
from club.hands.locks import lock_results
from club.hands.models import HandPlayer, ImportNote
from club.members.locks import lock_club
from club.members.models import Alias, Club, FormerName, Link, Player
from club.members.selectors.people import ids_of
from club.members.selectors.pseudonyms import free_pseudonym
from club.members.services.join_requests import erase_from_requests
from club.members.signals import PlayerAnonymised, PlayersChanged
from club.personal import access
from club.personal.selectors.plans import Plan, changes_everywhere, plan_for
from club.personal.selectors.texts import ClubText
from club.personal.services import originals, texts

_OUT_OF_DATE = "The club has changed meanwhile. Check what will happen, and confirm again."


class AnonymisedPlayer(NamedTuple):
    player: Player
    originals_deleted: int
    texts_left: list[ClubText]


def anonymise(
    caller: Caller, *, player: Player, name: str, key: str = "", keep: Collection[str] = ()
) -> AnonymisedPlayer:
    """Give a player a pseudonym for good. `name` is their present one, typed to confirm.

    `key` is that of the plan that the caller saw, and `keep` has the ids of texts to leave alone.
    """
    player, club = player.current, player.club
    access.require_anonymising(caller, player)
    if name_key(name) != name_key(player.name):
        raise Invalid(f"To confirm, give the player's name: {player}.", field="name")
    # Searching the originals may take seconds, so it is done before anything is locked.
    before = _snapshot(player)
    plan = plan_for(caller, player)
    if key and key != plan.key:
        raise Conflict(_OUT_OF_DATE, code="out_of_date")
    kept = [each.old for each in plan.texts_changed if each.old.id in keep]
    if unknown := set(keep) - {each.id for each in kept}:
        raise Invalid(f"No text that would change has the id {min(unknown)}.", field="keep")
    ids, pseudonym = plan.who.ids, plan.pseudonym
    with transaction.atomic():
        lock_results(club.pk)
        _change_texts(plan, [TextKind.TABLE], keep)  # a table's row is locked before the club's
        lock_club(club.pk)
        if _snapshot(player) != before:
            raise Conflict(_OUT_OF_DATE, code="out_of_date")
        _change_texts(plan, set(TextKind) - {TextKind.TABLE}, keep)
        originals.erase(plan.originals)
        _rewrite_reports(plan)
        new_site_ids = _replace_aliases(club, ids, pseudonym)
        FormerName.objects.filter(player__in=ids).delete()
        Link.objects.filter(player__in=ids).delete()
        erase_from_requests(club, ids=ids, names=plan.who.names)
        club.players.filter(pk__in=ids).update(name=pseudonym, member=None, is_unmatched=False)
        send(PlayerAnonymised(player, plan.who, pseudonym, new_site_ids))
        send(PlayersChanged(club=club))
    player.refresh_from_db()
    return AnonymisedPlayer(player, len(plan.originals), sorted({*plan.texts_left, *kept}))


def _snapshot(player: Player) -> tuple[object, ...]:
    """Return what must not change between the search and the erasing."""
    imports = player.club.imports
    if imports.pending().exists():
        raise Conflict("An import is under way. Wait until it is done.", code="import_not_finished")
    return imports.aggregate(Max("pk")), set(ids_of(player)), free_pseudonym(player.club)


def _change_texts(plan: Plan, kinds: Collection[TextKind], keep: Collection[str]) -> None:
    for kind in kinds:
        own = (each for each in plan.texts_changed if each.old.kind == kind)
        new = {each.old.text: each.becomes for each in own if each.old.id not in keep}
        texts.replace(plan.who.club, kind, new, None if changes_everywhere(kind) else plan.who)


def _rewrite_reports(plan: Plan) -> None:
    """Take the names out of what reports say of the player's hands and files."""
    hands = HandPlayer.objects.filter(player__in=plan.who.ids).values("hand")
    own = Q(hand__in=hands) | Q(file__in=plan.originals)
    notes = ImportNote.objects.filter(own, upload__club=plan.who.club).only("message")
    changed = [note for note in notes if plan.matcher.occur_in(note.message)]
    for note in changed:
        note.message = plan.matcher.replaced(note.message, plan.pseudonym)
    ImportNote.objects.bulk_update(changed, ["message"], batch_size=200)


def _replace_aliases(club: Club, ids: list[UUID], pseudonym: str) -> dict[tuple[str, str], str]:
    """Give the aliases the pseudonym and made-up site ids, and return those by the old ones."""
    aliases = list(club.aliases.filter(player__in=ids))
    site_ids = {(each.site, each.site_id): secrets.token_hex(8) for each in aliases if each.site_id}
    club.aliases.filter(player__in=ids).delete()
    owners = {(e.site, site_ids.get((e.site, e.site_id), "")): e.player_id for e in aliases}
    Alias.objects.bulk_create(
        [
            Alias(club=club, player_id=owner, site=site, site_id=site_id, name=pseudonym)
            for (site, site_id), owner in owners.items()
        ],
        ignore_conflicts=True,
    )
    return site_ids
