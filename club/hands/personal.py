"""The personal data in hands and imports."""

from typing import Any

from club.common.personal import Columns, Rewrite, declare
from club.common.signals import receiver
from club.hands.models import (
    Failure,
    Hand,
    Import,
    ImportFile,
    ImportLink,
    ImportNote,
    ImportPart,
    Ledger,
    PrivateCards,
    ShareLink,
    TournamentSummary,
)
from club.members.signals import PlayerAnonymised


def _rewrite_finishes(finishes: list[dict[str, Any]], rewrite: Rewrite) -> list[dict[str, Any]]:
    return [finish | {"name": rewrite(finish["name"])} for finish in finishes]


declare(
    {
        Hand: Columns(
            rewritten=["table_name"],
            kept=["labels"],
            impersonal=[
                *("audit", "number", "site", "tournament_id", "currency"),
                *("holdings", "log", "places"),
            ],
        ),
        PrivateCards: Columns(impersonal=["holdings"]),
        ShareLink: Columns(impersonal=["token"]),
        Import: Columns(rewritten=["name"], impersonal=["counts", "encoding"]),
        ImportFile: Columns(rewritten=["name"], kept=["refusal"], club_path="upload__club"),
        ImportPart: Columns(impersonal=["pieces"]),
        ImportNote: Columns(
            rewritten=["message", "quote"],
            impersonal=["number", "status", "code", "rule"],
            club_path="upload__club",
        ),
        ImportLink: Columns(impersonal=["holdings", "log"]),
        TournamentSummary: Columns(
            rewritten_json={"finishes": _rewrite_finishes},
            impersonal=["site", "tournament_id", "currency"],
        ),
        Ledger: Columns(replaced=["stays"], impersonal=["site"]),
        Failure: Columns(impersonal=["error"]),
    }
)


@receiver(PlayerAnonymised)
def rename_in_ledgers(signal: PlayerAnonymised) -> None:
    """Give ledgers the aliases' made-up ids, since a ledger finds its players by them."""
    for ledger in signal.player.club.ledgers.all():
        stays = []
        for name, site_id, net in ledger.stays:
            new_id = signal.new_site_ids.get((ledger.site, site_id))
            stays.append([signal.pseudonym, new_id, net] if new_id else [name, site_id, net])
        if stays != ledger.stays:
            ledger.stays = stays
            ledger.save(update_fields=["stays"])


@receiver(PlayerAnonymised)
def keep_as_hero(signal: PlayerAnonymised) -> None:
    """Name the player on the uploads whose cards were placed by the uploader's own player."""
    if member := signal.player.member:
        member.imports.filter(hero=None, links__unplaced__gt=b"").update(hero=signal.player)
