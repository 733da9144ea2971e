"""Takes a player's names out of a club. Hands and results refer to players by id, so they stay."""

import secrets
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.signals import send
from club.common.text import name_key
from club.hands.locks import lock_results
from club.hands.models import ImportFile, ImportNote
from club.leagues.models import Adjustment
from club.members.models import Alias, Club, Link, Player
from club.members.selectors.people import ids_of
from club.members.services.clubs import lock_people
from club.members.signals import PlayersChanged
from club.personal import access
from club.personal.names import Names
from club.personal.services import originals
from club.tables.models import ActionRow, LedgerEntry, Sitting


class Anonymised(NamedTuple):
    player: Player
    originals_deleted: int


def anonymise(caller: Caller, *, player: Player, name: str) -> Anonymised:
    """For good. `name` is the player's, typed to confirm it."""
    player, club = player.current, player.club
    access.require_anonymising(caller, player)
    if name_key(name) != name_key(player.name):
        raise Invalid(f"To confirm, give the player's name: {player}.", field="name")
    # Searching the originals may take seconds, so it is done before anything is locked.
    before = _state(player)
    ids = ids_of(player)
    names = _names_of(club, ids)
    files = originals.files_naming(club.pk, ids, names)
    with transaction.atomic():
        lock_results(club.pk)
        lock_people(club)
        if _state(player) != before:
            raise Conflict("The club changed meanwhile. Try again.", code="out_of_date")
        pseudonym = _free_pseudonym(club)
        originals.erase(files)
        _replace_aliases(club, ids, pseudonym)
        _rewrite_text(club, partial(names.replaced, by=pseudonym))
        _part_from_account(player, ids)
        club.players.filter(pk__in=ids).update(name=pseudonym, member=None, is_unmatched=False)
        send(PlayersChanged(club=club))
    player.refresh_from_db()
    return Anonymised(player, len(files))


def _state(player: Player) -> tuple[object, ...]:
    """What must not change between the search and the erasing."""
    imports = player.club.imports
    if imports.pending().exists():
        raise Conflict("An import is under way. Wait until it is done.", code="import_not_finished")
    return imports.aggregate(Max("pk")), set(ids_of(player))


def _names_of(club: Club, ids: list[UUID]) -> Names:
    own, others = set[str](), set[str]()
    for pk, name in club.players.values_list("pk", "name"):
        (own if pk in ids else others).add(name)
    for pk, name, site_id in club.aliases.values_list("player", "name", "site_id"):
        (own if pk in ids else others).update(filter(None, (name, site_id)))
    return Names(own, others)


def _free_pseudonym(club: Club) -> str:
    taken = {name_key(name) for name in club.players.values_list("name", flat=True)}
    candidates = (f"Anonymous {number}" for number in count(1))
    return next(name for name in candidates if name_key(name) not in taken)


def _replace_aliases(club: Club, ids: list[UUID], pseudonym: str) -> None:
    """A ledger finds its players by the site's ids, so it gets the same made-up ones."""
    aliases = list(club.aliases.filter(player__in=ids))
    site_ids = {(each.site, each.site_id): secrets.token_hex(8) for each in aliases if each.site_id}
    for ledger in club.ledgers.all():
        for stay in ledger.stays:
            if site_id := site_ids.get((ledger.site, stay[1])):
                stay[:2] = pseudonym, site_id
                ledger.save(update_fields=["stays"])
    club.aliases.filter(player__in=ids).delete()
    owners = {(e.site, site_ids.get((e.site, e.site_id), "")): e.player_id for e in aliases}
    Alias.objects.bulk_create(
        [
            Alias(club=club, player_id=owner, site=site, site_id=site_id, name=pseudonym)
            for (site, site_id), owner in owners.items()
        ],
        ignore_conflicts=True,
    )


def _rewrite_text(club: Club, rewrite: Callable[[str], str]) -> None:
    """Every column in which a person or a program may have written a player's name."""
    columns: Iterable[tuple[QuerySet[Any], list[str]]] = (
        (club.imports.all(), ["name"]),
        (ImportFile.objects.filter(upload__club=club), ["name"]),
        (ImportNote.objects.filter(upload__club=club), ["message", "quote"]),
        (club.hands.all(), ["table_name"]),
        (club.tables.all(), ["name"]),
        (ActionRow.objects.filter(live__table__club=club), ["reason"]),
        (Adjustment.objects.filter(season__club=club), ["reason"]),
        (club.league_corrections.all(), ["reason"]),
    )
    for rows, fields in columns:
        for field in fields:
            longest = rows.model._meta.get_field(field).max_length
            for text in list(rows.values_list(field, flat=True).distinct()):
                if (new := rewrite(text)) != text:
                    rows.filter(**{field: text}).update(**{field: new[:longest]})
    for correction in club.league_corrections.all():
        if (summary := [rewrite(line) for line in correction.summary]) != correction.summary:
            correction.summary = summary
            correction.save(update_fields=["summary"])
    for result in club.summaries.all():
        finishes = [each | {"name": rewrite(each["name"])} for each in result.finishes]
        if finishes != result.finishes:
            result.finishes = finishes
            result.save(update_fields=["finishes"])


def _part_from_account(player: Player, ids: list[UUID]) -> None:
    """The member stays, and keeps their cards, but the logs no longer say that they sat here."""
    Link.objects.filter(player__in=ids).delete()
    for sitting in Sitting.objects.filter(player__in=ids, is_personal=True):
        LedgerEntry.objects.filter(sitting=sitting, made_by=sitting.host_id).update(made_by=None)
        sent = ActionRow.objects.filter(live__table=sitting.table_id, member=sitting.host_id)
        sent.filter(live__hand__private_cards__sitting_id=sitting.pk).update(member=None)
    if player.member:
        # Cards that a file gives no seat for were placed by the uploader's own player.
        player.member.imports.filter(hero=None, links__unplaced__gt=b"").update(hero=player)
