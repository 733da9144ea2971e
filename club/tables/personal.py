"""The personal data at tables."""

from typing import Any
from uuid import UUID

from django.db.models import Q

from club.common.free_text import FreeText, Subject, TextKind
from club.common.personal import Columns, declare, takeout_rows, takeout_section
from club.common.signals import receiver
from club.hands.models import HandPlayer
from club.members.models import Club
from club.members.signals import PlayerAnonymised
from club.tables.models import ActionRow, Entrant, LedgerEntry, LiveHand, Sitting, Table


def _sat_at(who: Subject) -> Q:
    return Q(pk__in=Sitting.objects.filter(player__in=who.ids).values("table"))


def _in_their_hands(who: Subject) -> Q:
    return Q(live__in=HandPlayer.objects.filter(player__in=who.ids).values("hand"))


declare(
    {
        Table: Columns(
            free_text=[FreeText("name", TextKind.TABLE, _sat_at)],
            impersonal=[
                "currency",
                "house_rules",
                "rotation",
                "rotation_at",
                "markers",
                "tap_counts",
                "failure",
            ],
        ),
        Entrant: Columns(impersonal=["digest"]),
        Sitting: Columns(impersonal=["digest"]),
        LiveHand: Columns(
            kept=["occupants"], impersonal=["absent", "booked", "before", "draw", "late", "bots"]
        ),
        ActionRow: Columns(
            free_text=[FreeText("reason", TextKind.REASON, _in_their_hands)],
            impersonal=["packed", "sent"],
            club_path="live__table__club",
        ),
    }
)


@receiver(PlayerAnonymised)
def part_from_account(signal: PlayerAnonymised) -> None:
    """Take the player's account off what they did in person. It keeps the cards that it held."""
    for sitting in Sitting.objects.filter(player__in=signal.who.ids, is_personal=True):
        LedgerEntry.objects.filter(sitting=sitting, made_by=sitting.host_id).update(made_by=None)
        sent = ActionRow.objects.filter(live__table=sitting.table_id, member=sitting.host_id)
        sent.filter(live__hand__private_cards__sitting_id=sitting.holder_id).update(member=None)


@takeout_section
def chips(club: Club, ids: list[UUID]) -> list[dict[str, Any]]:
    return takeout_rows(
        LedgerEntry.objects.filter(sitting__player__in=ids),
        *("made_at", "kind", "amount"),
        amounts=["amount"],
        table="sitting__table__name",
        seat="sitting__seat",
    )
