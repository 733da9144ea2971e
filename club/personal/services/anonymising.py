"""Takes a player's names out of a club. Hands and results refer to players by id, so they stay."""

import secrets
from functools import partial
from itertools import count
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Model, QuerySet

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.personal import COLUMNS, Rewrite
from club.common.signals import send
from club.common.text import name_key
from club.hands.locks import lock_results
from club.members.models import Alias, Club, Link, Player
from club.members.selectors.people import ids_of
from club.members.services.clubs import lock_people
from club.members.signals import PlayerAnonymised, PlayersChanged
from club.personal import access
from club.personal.names import Names
from club.personal.services import originals


class AnonymisedPlayer(NamedTuple):
    player: Player
    originals_deleted: int


def anonymise(caller: Caller, *, player: Player, name: str) -> AnonymisedPlayer:
    """Give a player a pseudonym for good. `name` is their present one, typed to confirm."""
    player, club = player.current, player.club
    access.require_anonymising(caller, player)
    if name_key(name) != name_key(player.name):
        raise Invalid(f"To confirm, give the player's name: {player}.", field="name")
    # Searching the originals may take seconds, so it is done before anything is locked.
    before = _snapshot(player)
    ids = ids_of(player)
    names = _names_of(club, ids)
    files = originals.files_naming(club.pk, ids, names)
    with transaction.atomic():
        lock_results(club.pk)
        lock_people(club)
        if _snapshot(player) != before:
            raise Conflict("The club changed meanwhile. Try again.", code="out_of_date")
        pseudonym = _free_pseudonym(club)
        originals.erase(files)
        new_site_ids = _replace_aliases(club, ids, pseudonym)
        _rewrite_text(club, partial(names.replaced, by=pseudonym))
        Link.objects.filter(player__in=ids).delete()
        club.players.filter(pk__in=ids).update(name=pseudonym, member=None, is_unmatched=False)
        send(PlayerAnonymised(player, ids, pseudonym, new_site_ids))
        send(PlayersChanged(club=club))
    player.refresh_from_db()
    return AnonymisedPlayer(player, len(files))


def _snapshot(player: Player) -> tuple[object, ...]:
    """Return what must not change between the search and the erasing."""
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


def _rewrite_text(club: Club, rewrite: Rewrite) -> None:
    """Rewrite every column that an app has declared as free text."""
    for model, columns in COLUMNS.items():
        for column in columns.rewritten:
            _rewrite_column(_rows_of(club, model), column, rewrite)
        for column, rewrite_json in columns.rewritten_json.items():
            rows = _rows_of(club, model)
            for pk, value in list(rows.values_list("pk", column)):
                if (new := rewrite_json(value, rewrite)) != value:
                    rows.filter(pk=pk).update(**{column: new})


def _rows_of(club: Club, model: type[Model]) -> QuerySet[Any]:
    return model._base_manager.filter(**{COLUMNS[model].club_path: club})


def _rewrite_column(rows: QuerySet[Any], column: str, rewrite: Rewrite) -> None:
    longest = rows.model._meta.get_field(column).max_length
    for text in list(rows.values_list(column, flat=True).distinct()):
        if (new := rewrite(text)) != text:
            rows.filter(**{column: text}).update(**{column: new[:longest]})
