"""A season and its events, driven through the API."""

import json
from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile


def body(response, status=200):
    assert response.status_code == status, response.content
    return json.loads(response.content, parse_float=Decimal)


def refusal(response):
    assert response["Content-Type"] == "application/problem+json", response.content
    return response.status_code, response.json()["code"]


def sheet_file(content, name="results.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


class League:
    def __init__(self, api, slug="riverside", **settings):
        self.api, self.club_url = api, f"/api/v1/clubs/{slug}"
        settings = {"name": "Spring"} | settings
        self.id = body(api.post(f"{self.club_url}/seasons", settings), 201)["id"]
        self.url = f"/api/v1/seasons/{self.id}"

    def send(self, content, **options):
        fields = {"file": sheet_file(content), **options}
        return self.api.post(f"{self.url}/results", fields, format="multipart")

    def start(self, **details):
        details = {"season": self.id, "date": "2026-03-04"} | details
        made = body(self.api.post(f"{self.club_url}/events", details), 201)
        return Event(self.api, made["id"])

    def night(self, date, order, **details):
        """`order` is the finishers' names, with spaces between."""
        return self.start(date=date, results=[{"player": p} for p in order.split()], **details)

    def standings(self, **query):
        return body(self.api.get(f"{self.url}/standings", query))["results"]

    def points(self, **query):
        return {row["player"]: row["points"] for row in self.standings(**query)}

    def total(self, name):
        (row,) = (row for row in self.standings() if row["player"] == name)
        return body(self.api.get(f"{self.url}/standings/{row['player_id']}"))

    def adjust(self, player, points, **more):
        fields = {"player": player, "points": points, "reason": "Dealt all night"} | more
        return self.api.post(f"{self.url}/adjustments", fields)

    def undo(self, outcome, **options):
        return self.api.post(f"/api/v1/corrections/{outcome['correction']}/undo", options)


class Event:
    def __init__(self, api, event_id):
        self.api, self.id, self.url = api, event_id, f"/api/v1/events/{event_id}"

    def send(self, type, players="", **more):
        return self.api.post(
            f"{self.url}/steps", {"type": type, "players": players.split(), **more}
        )

    def step(self, type, players="", **more):
        return body(self.send(type, players, **more), 201)

    def finish(self, **fields):
        return self.api.post(f"{self.url}/finish", fields)

    def correct(self, **fields):
        return self.api.post(f"{self.url}/corrections", {"reason": "Misheard"} | fields)

    def read(self):
        return body(self.api.get(self.url))

    def column(self, name):
        return {line["player"]: line[name] for line in self.read()["results"]}
