"""What docs/api.md, bots.md and tables.md tell a reader to do, done as written."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from api.docs import document
from tests.api.tables.tables import Table, answer

ROOT = Path(__file__).parents[3]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.skipif(not all(map(shutil.which, ["curl", "jq"])), reason="needs curl and jq")
def test_the_walk_through_prints_what_it_says(server):
    script = "".join(blocks("reference/bots.md", "sh"))
    env = server.env | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-euo", "pipefail", "-c", script]

    with subprocess.Popen(
        command, cwd=ROOT, env=env, text=True, stdout=subprocess.PIPE, start_new_session=True
    ) as shell:
        try:
            shell.wait(120)
        finally:
            with suppress(ProcessLookupError):  # A failure leaves a bot behind.
                os.killpg(shell.pid, signal.SIGKILL)
        printed = shell.stdout.read().splitlines()

    assert printed == re.findall(r"^# (.*)", script, re.MULTILINE)
    assert shell.returncode == 0


def test_the_readers_own_bot_plays_a_hand_out(table):
    names = {}
    exec(*blocks("reference/bots.md", "python"), names)

    while table.hand["status"] == "playing":
        action = names["decide"](table.hand, table.hand["to_act"])
        table.act(action["type"], action.get("to"))

    assert len(table.hand["board"]) == 5


def test_the_deck_is_checked_as_shown(table):
    deck = answer(table.clients[2].get(f"{table.hand_url}/deck"))

    names = {"deck": deck, "commitments_from_the_deal": deck["commitments"]}
    exec(*blocks("reference/api-tables.md", "python"), names)

    assert [opened["place"] for opened in deck["cards"]] == [0, 3]


def test_a_whole_hand_is_recorded_as_shown(scorekeeper_api):
    table = Table(scorekeeper_api, mode="recorded")

    table.deal(**json.loads(*blocks("reference/api-tables.md", "json")))

    assert table.stacks == {1: 660, 2: 620, 3: 595}


def test_the_error_is_a_real_one(manager_api):
    table = Table(manager_api, [625, 625])
    table.deal(button=1)

    assert table.send("raise", 15).json() == json.loads(*blocks("reference/api.md", "json"))


def test_the_route_table_has_every_route_and_no_other():
    def plain(path):
        return re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1"))

    text = (ROOT / "docs" / "reference/api.md").read_text(encoding="utf-8")
    listed = {
        (plain(path), method.lower())
        for path, does in re.findall(r"^\| `(/\S+)` \|(.*)", text, re.MULTILINE)
        for method in re.findall(r"\*\*(\w+)\*\*", does)
    }

    paths = document()["paths"]
    assert listed == {(plain(path), method) for path in paths for method in paths[path]}
