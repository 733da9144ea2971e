"""The personal data in seasons, events and corrections."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Q

from club.common.free_text import FreeText, JsonText, Subject, TextKind, Visit, finds_names
from club.common.personal import Columns, declare, takeout_rows, takeout_section
from club.leagues.models import (
    Adjustment,
    Answer,
    Change,
    Correction,
    Event,
    Result,
    SavedStructure,
    Season,
    SheetShape,
)
from club.leagues.selectors.log_lines import players_by_line
from club.members.models import Club


def _played_in(who: Subject) -> Q:
    return Q(pk__in=Result.objects.filter(player__in=who.ids).values("event"))


def _played_or_answered(who: Subject) -> Q:
    return _played_in(who) | Q(pk__in=Answer.objects.filter(player__in=who.ids).values("event"))


def _their_corrections(who: Subject) -> Q:
    """Find the corrections of the events that the person was in, before or after."""
    listed = Q()
    for pk in who.ids:
        listed |= Q(before__icontains=str(pk)) | Q(after__icontains=str(pk))
    return Q(pk__in=Change.objects.filter(listed).values("correction"))


def _is_in(who: Subject | None, change: Change) -> bool:
    results = [*change.before.get("results", ()), *change.after.get("results", ())]
    return who is not None and any(UUID(each["player"]) in who.ids for each in results)


def _log_lines(correction: Correction, who: Subject | None, visit: Visit) -> list[str]:
    """Visit a summary's lines. One about another player is not theirs, even with the same name."""
    is_in = any(_is_in(who, change) for change in correction.changes.all())
    players = players_by_line(correction) if is_in else {}
    others = {at for at, each in players.items() if who and UUID(each.player_id) not in who.ids}
    return [visit(line, is_in and at not in others) for at, line in enumerate(correction.summary)]


def _snapshot_name(column: str, kind: TextKind) -> JsonText:
    """Declare the name in a snapshot, which must change with the event's or season's for Undo."""

    def walk(change: Change, who: Subject | None, visit: Visit) -> Any:
        snapshot, event = getattr(change, column), change.event
        if (kind == TextKind.EVENT) != (event is not None):
            return snapshot
        is_theirs = who and event and any(r.player_id in who.ids for r in event.results.all())
        return snapshot | {"name": visit(snapshot["name"], bool(is_theirs))}

    return JsonText(column, kind, walk=walk, related=("event__results",))


def _sheet_headings(stored: SheetShape, who: Subject | None, visit: Visit) -> dict[str, Any]:
    """Visit a shape's headings and labels. It is about all who have a result in its season."""
    results = Result.objects.filter(event__season=stored.season_id, event__season__isnull=False)
    is_theirs = who is not None and results.filter(player__in=who.ids).exists()
    shape = dict(stored.shape)
    for key in ("columns", "odd_columns", "rows", "words", "dates"):
        shape[key] = {visit(text, is_theirs): value for text, value in shape[key].items()}
    return shape | {"skipped_tabs": [visit(name, is_theirs) for name in shape["skipped_tabs"]]}


@finds_names
def names_in_the_log(club: Club, who: Subject) -> Iterator[str]:
    """Yield the names that corrections gave the person, which may be all that is left of them."""
    corrections = club.league_corrections.filter(_their_corrections(who))
    for correction in corrections.prefetch_related("changes"):
        for player_id, name in players_by_line(correction).values():
            if UUID(player_id) in who.ids:
                yield name


declare(
    {
        Season: Columns(
            free_text=[FreeText("name", TextKind.SEASON)],
            impersonal=[
                *("link_token", "formula", "place_points", "tie_breaks"),
                *("table", "race", "merged_at_close"),
            ],
        ),
        Adjustment: Columns(
            free_text=[FreeText("reason", TextKind.REASON, lambda who: Q(player__in=who.ids))],
            club_path="season__club",
        ),
        Event: Columns(
            free_text=[
                FreeText("name", TextKind.EVENT, _played_in),
                FreeText("place", TextKind.PLAN, _played_or_answered),
                FreeText("note", TextKind.PLAN, _played_or_answered),
            ],
            impersonal=["currency", "origin", "structure", "prizes", "log", "clock", "seeding"],
        ),
        SavedStructure: Columns(
            free_text=[FreeText("name", TextKind.STRUCTURE)], impersonal=["structure"]
        ),
        SheetShape: Columns(free_text=[JsonText("shape", TextKind.SHEET, walk=_sheet_headings)]),
        Correction: Columns(
            free_text=[
                FreeText("reason", TextKind.REASON, _their_corrections),
                JsonText("summary", TextKind.LOG_LINE, walk=_log_lines, related=("changes",)),
            ]
        ),
        Change: Columns(
            free_text=[
                _snapshot_name(column, kind)
                for column in ("before", "after")
                for kind in (TextKind.EVENT, TextKind.SEASON)
            ],
            club_path="correction__club",
        ),
    }
)


@takeout_section
def events(club: Club, ids: list[UUID]) -> list[dict[str, Any]]:
    return takeout_rows(
        Result.objects.filter(player__in=ids, event__in=Event.objects.in_effect()),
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


@takeout_section
def answers(club: Club, ids: list[UUID]) -> list[dict[str, Any]]:
    return takeout_rows(
        Answer.objects.filter(player__in=ids), "answered_at", "is_coming", date="event__night__date"
    )
