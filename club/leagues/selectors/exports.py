"""Exports a season as spreadsheets. The results can be imported again as they are."""

from datetime import date
from typing import Final

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from club.leagues.models import EventKind, Season
from club.leagues.selectors.people import own_names
from club.leagues.selectors.seasons import totals_of
from club.leagues.selectors.standings import season_as_of, standings_of
from poker.engine.amounts import to_number
from poker.league.scoring.totals import SeasonTotal
from poker.league.sheets.writing import Table, Value, write_csv, write_xlsx

MEDIA_TYPES: Final = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
PARTS: Final = ("standings", "results", "adjustments")


def export(
    season: Season, *, kind: str, part: str = PARTS[0], day: date | None = None
) -> HttpResponse:
    """Return a download: an xlsx workbook with a tab for every part, or one part as CSV."""
    totals = totals_of(season, day)
    names = own_names(total.player for total in totals)
    tables = {
        "standings": _standings(season_as_of(season, day)),
        "results": _results(season, totals, names),
        "adjustments": _adjustments(totals, names),
    }
    name = slugify(season.name) or "season"
    if kind == "csv":
        content, name = write_csv(tables[part]), f"{name}-{part}"
    else:
        content = write_xlsx({part.title(): table for part, table in tables.items()})
    disposition = content_disposition_header(True, f"{name}.{kind}")
    return HttpResponse(content, MEDIA_TYPES[kind], headers={"Content-Disposition": disposition})


def _standings(season: Season) -> Table:
    header = ["rank", "player", season.ranking, "nights", "wins", "knockouts", "qualifies"]
    return [header] + [
        [
            *(row.rank, row.player, to_number(row.points), row.nights, row.wins, row.knockouts),
            "yes" if row.qualifies else "",
        ]
        for row in standings_of(season)
    ]


def _results(season: Season, totals: list[SeasonTotal], names: dict[str, str]) -> Table:
    own = ["net", "big_blind"] if season.is_cash else ["knockouts", "players", "entries"]
    stakes = season.events.values_list("pk", "big_blind")
    cash_games = {
        str(pk)
        for pk in season.events.in_effect().filter(kind=EventKind.CASH).values_list("pk", flat=True)
    }
    big_blinds = {str(pk): to_number(big_blind) for pk, big_blind in stakes if big_blind}
    # Without their kind and nets, the cash games among tournaments could not be imported again.
    is_mixed = not season.is_cash and bool(cash_games)
    rows: list[list[Value]] = []
    for total in totals:
        counted = {score.event.id for score in total.counted}
        for score in total.scores:
            event, result = score.event, score.result
            figures: list[Value] = [result.knockouts, event.players, event.entries]
            cash: list[Value] = [to_number(result.net), big_blinds.get(event.id)]
            kind = (
                [EventKind.CASH.value, *cash]
                if event.id in cash_games
                else [EventKind.TOURNAMENT.value, None, None]
            )
            rows.append(
                [
                    *(event.date, event.name, result.place, names[total.player]),
                    *(to_number(result.buy_in), *(cash if season.is_cash else figures)),
                    to_number(event.multiplier),
                    *(to_number(score.points), "yes" if event.id in counted else "dropped"),
                    *(kind if is_mixed else ()),
                ]
            )
    header = ["date", "event", "place", "player", "buy_in", *own, "multiplier", "points", "counts"]
    header += ["kind", "net", "big_blind"] if is_mixed else []
    return [header, *sorted(rows, key=lambda row: row[:4])]


def _adjustments(totals: list[SeasonTotal], names: dict[str, str]) -> Table:
    rows: list[list[Value]] = [
        [each.date, names[each.player], to_number(each.points), each.reason]
        for total in totals
        for each in total.adjustments
    ]
    return [["date", "player", "points", "reason"], *sorted(rows, key=lambda row: row[:2])]
