"""Asks the API all that it says about the sample."""

import csv
import io
import json
import re
from itertools import product

from api.docs import document
from tests.burncard.sample import CLUB, SLUG

_NOT_STORED = re.compile(r"/tokens|/me/data|(\{table_id\}|/seat)/events")
"""These tell of the very request, or never end."""
_FOR_ONE_HAND = re.compile(r"/hands/.+/(export|deck|links|marks|comments)")
_SEARCHES = (
    "hands?cards=AKo,AA",
    "changes?after=100&limit=1000",
    "hands?category=one_pair&variant=omaha",
    "hands?starred=me&tag=Bluff&commented=true",
    "hands/export?as=decisions",
    "hands/export?as=seats",
    "hands/export?as=ohh&variant=omaha",
    "hands/export?as=pokerstars&kind=tournament",
    "stats?variant=omaha",
    "stats?variant=short-deck",
    "texts?name=Spring",
)


def questions(sample):
    """List what to ask, each as `Viewer: /path`.

    The manager is asked every GET route of the OpenAPI document, with the sample's things in its
    path. The others are asked what depends on their token, or holds private cards.
    """
    values = {"slug": [SLUG], "number": [0], **sample.ids}
    paths = [f"{CLUB}/{search}" for search in _SEARCHES]
    for route, methods in document()["paths"].items():
        if "get" in methods and not _NOT_STORED.search(route):
            names = re.findall(r"\{(\w+)\}", route)
            choices = list(product(*[values[name] for name in names]))
            for chosen in choices[-1:] if _FOR_ONE_HAND.search(route) else choices:
                path = route.format(**dict(zip(names, chosen, strict=True)))
                paths.append(path.removeprefix("/api/v1"))
    own = ["/me", "/me/join-requests", "/seat", f"{CLUB}/hands", f"{CLUB}/{_SEARCHES[0]}"]
    own += [f"/players/{sample.ids['player_id'][0]}/stats/starting-hands"]
    own += [f"/hands/{sample.ids['hand_id'][-1]}", f"/events/{sample.ids['event_id'][-1]}/seat"]
    files = [f"Mel: /imports/{pk}/files/0" for pk in sample.ids["import_id"]]
    manager, *others = sample.tokens
    return [
        *(f"{manager}: {path}" for path in paths),
        *(f"{name}: {path}" for name in others for path in own),
        *files,
    ]


def answers(site, tokens, questions):
    """Return the status and text of the answer to each question."""
    found = {}
    with site.api() as api:
        for question in questions:
            name, _, path = question.partition(": ")
            response = api.get(path, headers={"Authorization": f"Bearer {tokens[name]}"})
            assert response.status_code < 500, question
            found[question] = [response.status_code, response.text.replace(site.url, "")]
    return found


def lasting(question, answer):
    """Parse an answer, less a refusal's wording, the request's own time and a signed cursor."""
    status, text = answer
    if text.startswith("hand,"):
        return [status, list(csv.DictReader(io.StringIO(text)))]
    if text.startswith('{"ohh"'):
        return [status, [json.loads(line) for line in text.splitlines() if line]]
    if not text.startswith('{"'):
        return [status, text]
    body = json.loads(text)
    if status >= 400:
        del body["detail"]
    elif question.endswith(": /me"):
        body.get("token", {}).pop("last_used_at", None)
    elif body.get("next"):
        body["next"] = body["next"].partition("?")[0]
    return [status, body]


def closed_pages(site, pages):
    """List the links that do not open for a visitor."""
    return [path for path in pages if site.get(path, follow_redirects=True).status_code != 200]
