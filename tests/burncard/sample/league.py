"""The sample's seasons, sheets and planned nights."""

import json

from tests.burncard.sample import CLUB

_SHEET = "Kdy;Kdo;Pořadí\nWeek 1;Žofka;1\nWeek 1;Ann;2\nWeek 1;Annie;3\n"
_MAPPING = {
    "columns": {"A": "date", "B": "player", "C": "place"},
    "dates": {"Week 1": "2026-02-27"},
    "players": {"Žofka": "Žofie Nová"},
}


def add_seasons(sample):
    """Add three seasons, and return the id of the one that tonight's games count in."""
    rules = {"formula": "10/place", "knockout_points": 1, "qualifiers": 2, "tie_breaks": ["wins"]}
    spring = sample.post(f"{CLUB}/seasons", {"name": "Spring", **rules})
    path = sample.ask_about("season", spring)
    sheet = {"file": ("jaro.csv", _SHEET.encode())}
    sample.post(f"{path}/results", files=sheet, data={"mapping": json.dumps(_MAPPING)})
    bonus = {"player": "Ann", "points": 1.5, "reason": "Brought the cards"}
    sample.post(f"{path}/adjustments", bonus)
    sample.share(f"{path}/link")

    dates = {"starts_on": "2026-03-01", "ends_on": "2026-03-31"}
    cash = sample.post(f"{CLUB}/seasons", {"name": "Cash", "ranking": "net", **dates})
    for season in (path, sample.ask_about("season", cash)):
        sample.send("PUT", f"{season}/imported-nights", {"counts_imports_from": "2026-03-01"})

    winter = sample.post(f"{CLUB}/seasons", {"name": "Winter", "best_of": 5})
    results = [{"player": "Bob"}, {"player": "Ann"}]
    night = {"season": winter["id"], "date": "2025-12-05", "results": results}
    event = sample.post(f"{CLUB}/events", night)
    swap = {"reason": "Misheard", "swap": [1, 2]}
    sample.post(f"/events/{event['id']}/corrections", swap)
    sample.post(f"/corrections/{sample.listed(f'{CLUB}/corrections')[0]['id']}/undo")
    twice = sample.post(f"{CLUB}/events", night | {"name": "Again"})
    sample.post(f"/events/{twice['id']}/corrections", {"reason": "Twice", "status": "removed"})
    sample.post(f"/seasons/{winter['id']}/close")
    return spring["id"]


def add_plans(sample, season):
    plan = {"planned": True, "starts_at": "2090-03-03T19:30", "weeks": 2, "max_players": 2}
    plan |= {"season": season, "place": "The Ferry Inn", "note": "Bring\nchips"}
    first = sample.post(f"{CLUB}/events", plan)
    path = sample.ask_about("event", first)
    link = sample.share(f"{CLUB}/plans-link")
    sample.post(f"{path}/answers", {"coming": True}, by="Mel")
    sample.post(f"{path}/answers", {"player": "Cy", "coming": True})
    sample.post(f"{path}/answers", {"player": "Bob", "coming": False})
    answer = {"event": first["id"], "player": sample.players()["Ann"], "coming": True}
    sample.post(f"/plans/{link}", answer, by=None)
    second = sample.get(f"/plans/{link}")["events"][1]
    sample.send("PATCH", f"/events/{second['id']}/plan", {"cancelled": True})
