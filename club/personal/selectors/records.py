"""What is stored about a member, besides hands and uploads, as plain data."""

from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from club.hands.search import Scope
from club.leagues.models import Adjustment, Event, Result
from club.members.models import Alias, Member, Player, User
from club.members.selectors.people import ids_of
from club.stats.selectors.summed import lines
from club.tables.models import LedgerEntry
from poker.engine.amounts import to_number

_AMOUNTS = frozenset({"amount", "buy_in", "net", "points"})


def account(user: User) -> dict[str, Any]:
    """No password or token is in it, nor any hash of one."""
    return {
        "name": user.username,
        "created_at": user.created_at,
        "last_login": user.last_login,
        "tokens": _rows(user.tokens.all(), "created_at", "name", "last_used_at"),
        "memberships": _rows(
            user.memberships.all(), "joined_at", "role", "removed_at", slug="club__slug"
        ),
    }


def player_ids(member: Member) -> list[UUID]:
    player = Player.objects.filter(member=member).first()
    return ids_of(player) if player else []


def results(member: Member) -> dict[str, Any]:
    ids, club = player_ids(member), member.club
    return {
        "club": club.name,
        "players": _rows(club.players.filter(pk__in=ids), "created_at", "id", "name"),
        "aliases": _rows(Alias.objects.filter(player__in=ids), "site", "name", "site_id"),
        "totals": [
            {"currency": currency, "kind": kind, "hands": sums.of["hands"]}
            | {"net": to_number(sums.of["net"])}
            for player, currency, kind, sums in lines(club, Scope())
            if player.id in ids
        ],
        "events": _rows(
            Result.objects.filter(player__in=ids, event__in=Event.objects.standing()),
            *("date", "place", "knockouts", "entries", "rebuys", "buy_in", "net"),
            date="event__night__date",
            name="event__name",
            kind="event__kind",
            season="event__season__name",
        ),
        "adjustments": _rows(
            Adjustment.objects.filter(player__in=ids),
            *("date", "points", "reason", "withdrawn_at"),
            season_name="season__name",
        ),
        "chips": _rows(
            LedgerEntry.objects.filter(sitting__player__in=ids),
            *("made_at", "kind", "amount"),
            table="sitting__table__name",
            seat="sitting__seat",
        ),
    }


def _rows(rows: QuerySet[Any], *fields: str, **related: str) -> list[dict[str, Any]]:
    """In the order of the first field."""
    named = rows.annotate(**{name: F(path) for name, path in related.items()})
    return [
        {name: to_number(value) if name in _AMOUNTS else value for name, value in row.items()}
        for row in named.order_by(fields[0], "pk").values(*dict.fromkeys([*fields, *related]))
    ]
