"""The personal data in seasons, events and corrections."""

from typing import Any
from uuid import UUID

from club.common.personal import Columns, Rewrite, declare, takeout_rows, takeout_section
from club.leagues.models import Adjustment, Change, Correction, Event, Result, Season
from club.members.models import Club


def _rewrite_lines(lines: list[str], rewrite: Rewrite) -> list[str]:
    return [rewrite(line) for line in lines]


declare(
    {
        Season: Columns(
            kept=["name"],
            impersonal=[
                *("link_token", "formula", "place_points", "tie_breaks"),
                *("table", "race", "merged_at_close"),
            ],
        ),
        Adjustment: Columns(rewritten=["reason"], club_path="season__club"),
        Event: Columns(kept=["name"], impersonal=["currency", "origin", "log"]),
        Correction: Columns(rewritten=["reason"], rewritten_json={"summary": _rewrite_lines}),
        Change: Columns(kept=["before", "after"]),
    }
)


@takeout_section
def events(club: Club, ids: list[UUID]) -> list[dict[str, Any]]:
    return takeout_rows(
        Result.objects.filter(player__in=ids, event__in=Event.objects.standing()),
        *("date", "place", "knockouts", "entries", "rebuys", "buy_in", "net"),
        amounts=["buy_in", "net"],
        date="event__night__date",
        name="event__name",
        kind="event__kind",
        season="event__season__name",
    )


@takeout_section
def adjustments(club: Club, ids: list[UUID]) -> list[dict[str, Any]]:
    return takeout_rows(
        Adjustment.objects.filter(player__in=ids),
        *("date", "points", "reason", "withdrawn_at"),
        amounts=["points"],
        season_name="season__name",
    )
