"""Times pages at 100,000 and at 1,000,000 hands, on a PostgreSQL of the benchmark's own.

    python -m benchmarks.pages [--quick]

Both clubs are served at once and asked in turn, so that a busy spell hurts them alike.
"""

import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from random import Random
from typing import Final
from urllib.parse import quote

from benchmarks.big_club import PLAYERS, TAG, fill
from benchmarks.importing import size_of
from benchmarks.measure import in_new_process
from harness.processes import PASSWORD, LiveClub, Site, new_database, own_postgresql

ONE_ROW: Final = "one row (a player)"
SEARCHES: Final = {
    "cards, no match": "cards=72o&category=royal_flush",
    "cards, rare": "category=four_of_a_kind",
    "cards, AA": "cards=AA",
    "cards, common": "category=one_pair",
    "cards, by pot": "cards=AA&sort=biggest",
    "cards, smallest pot": "cards=AA&sort=smallest",
    "biggest pots": "sort=biggest",
    "a player's cards": "cards=22%2B&player=Player+1",
    "a player": "player=Player+1",
    "all-ins": "all_in=true",
    "game, no match": "variant=omaha&audit=mismatch",
    "stakes, no match": "stakes=7",
    "starred": "starred=me",
    "tagged": f"tag={TAG}",
    "commented": "commented=true",
}


def add_seasons(club: LiveClub) -> str:
    """Add a season for each year, with a tournament each week, and return the first one's id."""
    chance, sheets = Random(1), defaultdict[int, str](lambda: "date,player,place\n")
    days: list[date] = [day for (day,) in club.site.sql("SELECT date FROM hands_night ORDER BY 1")]
    for day in days[::7]:
        order = enumerate(chance.sample(PLAYERS, len(PLAYERS)), 1)
        sheets[day.year] += "".join(f"{day},{name},{place}\n" for place, name in order)
    ids = []
    for year, sheet in sheets.items():
        made = club.api.post(f"/clubs/{club.slug}/seasons", json={"name": str(year)})
        ids.append(made.raise_for_status().json()["id"])
        file = {"file": ("results.csv", sheet)}
        club.api.post(f"/seasons/{ids[-1]}/results", files=file).raise_for_status()
    return str(ids[0])


def log_in(club: LiveClub) -> None:
    """Give the club's client a session for pages, beside its token."""
    url = f"{club.site.url}{club.reset_path}"
    token = club.api.get(url).cookies["csrftoken"]
    club.api.post(url, data={"csrfmiddlewaretoken": token, "password": PASSWORD})


def addresses(club: LiveClub, cursors: dict[str, str]) -> dict[str, str]:
    season = add_seasons(club)
    api, own = f"{club.site.url}/api/v1", f"{club.site.url}/api/v1/clubs/{club.slug}"
    rows = club.api.get(f"{own}/stats?sort=-hands").json()["results"]
    player = rows[0]["player_id"]
    (manager,) = club.api.get(f"{own}/members").json()["results"]
    club.api.patch(f"{api}/players/{player}", json={"member_id": manager["id"]}).raise_for_status()
    details = f"{club.url}/stats/{player}/details"
    found = {
        ONE_ROW: f"{api}/players/{player}",
        "API: club table": f"{own}/stats",
        "API: player's statistics": f"{api}/players/{player}/stats",
        "API: player's findings": f"{api}/players/{player}/stats/findings",
        "API: player's opponents": f"{api}/players/{player}/stats/opponents",
        "API: standings": f"{api}/seasons/{season}/standings",
        "page: club table": f"{club.url}/stats",
        "page: player's statistics": f"{club.url}/stats/{player}",
        "page: player's details": details,
        "page: details, a season": f"{details}?season={season}",
        "page: details, a position": f"{details}?position=button",
        "page: member's home": club.url,
        "page: standings": f"{club.url}/league/seasons/{season}",
    }
    for kind, start in (("API", own), ("page", club.url)):
        for place, cursor in cursors.items():
            found[f"{kind}: hands, {place}"] = f"{start}/hands?cursor={quote(cursor)}"
        for name, query in SEARCHES.items():
            found[f"{kind}: {name}"] = f"{start}/hands?{query}"
    return found


def serve(stack: ExitStack, server: str, hands: int) -> tuple[LiveClub, dict[str, str]]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    site = Site(folder, DATABASE_URL=stack.enter_context(new_database(server)))
    club = stack.enter_context(site).new_club()
    cursors = in_new_process(fill, site.env, hands)
    site.serve()
    log_in(club)
    return club, addresses(club, cursors)


def milliseconds(clubs: list[tuple[LiveClub, dict[str, str]]], runs: int) -> dict[str, list[float]]:
    """Return each request's best time in each club. Medians would flatter a busy machine."""
    times: dict[str, list[list[float]]] = {name: [[] for _ in clubs] for name in clubs[0][1]}
    for _ in range(runs):
        for name, by_club in times.items():
            for (club, urls), own in zip(clubs, by_club, strict=True):
                start = time.perf_counter()
                club.api.get(urls[name]).raise_for_status()
                own.append(1000 * (time.perf_counter() - start))
    return {name: list(map(min, by_club)) for name, by_club in times.items()}


def main(*, quick: bool = False) -> None:
    sizes = (10_000, 100_000) if quick else (100_000, 1_000_000)
    with ExitStack() as stack:
        _, server = stack.enter_context(own_postgresql())
        clubs = [serve(stack, server, hands) for hands in sizes]
        times = milliseconds(clubs, 20 if quick else 60)
        stored = size_of(clubs[-1][0].site) / sizes[-1]
    print(f"The larger database holds {stored:,.0f} bytes a hand, and no uploaded file.")
    few, many = (f"{hands:,}" for hands in sizes)
    print(f"{'hands:':28}{few:>10}{many:>11}{'growth':>8}{'to one row':>16}")
    for name, (small, big) in times.items():
        small_row, big_row = times[ONE_ROW]
        print(
            f"{name:28}{small:7.1f} ms{big:8.1f} ms{big / small:7.2f}x"
            f"{small / small_row:8.1f}x{big / big_row:6.1f}x"
        )


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
