"""Databases and backups of released versions open whole. Never make one again to pass this."""

import json
import os
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from harness.histories import write_history
from harness.processes import finished_import, wait_for
from tests.burncard.sample import CLUB
from tests.burncard.sample.questions import answers, closed_pages, lasting
from tests.burncard.sample.tables import FOR_GUESTS, IN_PLAY
from tests.burncard.sample.tournaments import PAUSED
from tests.released import RELEASES

FROZEN = Path(__file__).with_name("frozen")
LATE_SHOWS = "Mara: /hands/515c36e1-bf0d-4672-ae91-d04d5ab110fb/replay"
# A recap's text for the chat has gained points and standings since 0.1.0. It is matched as JSON.
ADDED_TO_RECAPS = re.compile(r" \\u00b7 [\d.]+ points?|Standings: .*?\\n\\n")
EACH_KIND = pytest.mark.parametrize(
    "kind",
    [
        pytest.param("database", marks=pytest.mark.once),
        pytest.param("backup", marks=pytest.mark.compiled),
    ],
)


def holds(now, then):
    """A later version may add fields to an answer, and nothing else."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list) and isinstance(now, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def parsed(key, answer, release):
    status, text = answer
    return lasting(key, [status, ADDED_TO_RECAPS.sub("", text) if release == "0.1.0" else text])


def expected(key, answer, release):
    """Return an old answer, less the one thing that has been put right since.

    Release 0.1.0 left an all-in's two hands face down, and without equities, until their shows.
    """
    status, body = parsed(key, answer, release)
    for frame in body["frames"][15:19] if key == LATE_SHOWS else ():
        for seat in (frame["seats"][1], frame["seats"][4]):
            del seat["cards"], seat["holdings"], seat["equity"]
    return [status, body]


def site_from(name, kind, request):
    """Return a running site that holds a frozen database or backup, and what was recorded."""
    is_scaled = kind == "backup" and os.environ.get("DATABASE_URL")
    site = request.getfixturevalue("new_scaled_site" if is_scaled else "new_embedded_site")
    site.env.pop("REDIS_URL", None)
    with ZipFile(FROZEN / f"{name}.zip") as frozen:
        recorded = json.loads(frozen.read("answers.json"))
        if kind == "database":
            frozen.extract("burncard.sqlite3", site.data_dir)
        else:
            site.run("restore", frozen.extract("backup.zip", site.folder))
    site.serve()
    return site, recorded


@EACH_KIND
@pytest.mark.parametrize("release", RELEASES)
def test_it_gives_the_answers_that_it_gave_and_the_club_goes_on(release, kind, request):
    site, recorded = site_from(release, kind, request)
    tokens, then = recorded["tokens"], recorded["answers"]

    now = answers(site, tokens, then)

    changed = [
        key
        for key in then
        if not holds(parsed(key, now[key], release), expected(key, then[key], release))
    ]
    assert {key: now[key] for key in changed[:3]} == {key: then[key] for key in changed[:3]}
    assert closed_pages(site, recorded.get("pages", ())) == []

    api = site.api(tokens["Mara"])
    act_in_the_hand_in_play(api)
    file = {"file": write_history(site.folder / "more.txt", 6).read_bytes()}
    upload = api.post(f"{CLUB}/imports", files=file).json()
    assert finished_import(api, upload["id"])["counts"]["new"] == 2
    if release != "0.1.0":
        resume_the_tournament(api, site.api(tokens["Entry"]))
        let_the_guest_in(api, site.api(tokens["Waiting guest"]))


def named(api, things, name):
    (thing,) = (
        each for each in api.get(f"{CLUB}/{things}").json()["results"] if each["name"] == name
    )
    return thing


def act_in_the_hand_in_play(api):
    hand = api.get(f"/hands/{named(api, 'tables', IN_PLAY)['hand']}").json()
    fold = {"number": hand["next_number"], "seat": hand["to_act"], "type": "fold"}
    assert api.post(f"/hands/{hand['id']}/actions", json=fold).status_code == 201


def resume_the_tournament(api, entrant):
    event = f"/events/{named(api, 'events', PAUSED)['id']}"
    api.post(f"{event}/clock", json={"action": "resume"}).raise_for_status()
    table = f"/tables/{entrant.get(f'{event}/seat').json()['table']}"
    wait_for(lambda: api.get(table).json()["is_playing"], what="the tournament's next deal")


def let_the_guest_in(api, guest):
    table = named(api, "tables", FOR_GUESTS)["id"]
    (request,) = api.get(f"/tables/{table}/seat-requests").json()["results"]
    api.post(f"/seat-requests/{request['id']}", json={"approve": True}).raise_for_status()
    assert guest.get("/seat").json()["table"] == table
