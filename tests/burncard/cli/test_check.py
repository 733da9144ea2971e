import json
import subprocess
import sys
import tomllib
import zipfile
from decimal import Decimal

import pytest
from click.testing import CliRunner

from burncard.cli import main
from tests.poker.formats.phh.test_reader import LOCAL_TIME
from tests.poker.formats.pokerstars.texts import SUMMARY, hand
from tests.poker.formats.samples import SAMPLES


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*arguments, text=None):
    return CliRunner().invoke(main, ["check", *arguments], input=text, catch_exceptions=False)


def lines(*arguments, text=None):
    output = check("--json", *arguments, text=text).stdout
    return [json.loads(line, parse_float=Decimal) for line in output.splitlines()]


def test_a_line_of_json_for_each_hand(tmp_path):
    raked = hand(total="25 | Rake 0.05").replace("collected 25", "collected 24.95")
    (tmp_path / "a.txt").write_text(raked + hand().replace("20 to 30", "9 to 19"))

    good, bad = lines("./a.txt")

    assert good == {
        "file": "./a.txt",
        "index": 0,
        "hand": "2600000001",
        "variant": "holdem",
        "status": "ok",
        "rake": Decimal("0.05"),
        "error": None,
        "players": [
            {"seat": 1, "name": "Ann", "net": Decimal("14.95")},
            {"seat": 4, "name": "Bob", "net": -5},
            {"seat": 7, "name": "Cy", "net": -10},
        ],
    }
    assert (bad["index"], bad["status"]) == (1, "illegal")
    assert bad["error"] == {
        "code": "raise_too_small",
        "rule": "R3",
        "action_index": 1,
        "line": 29,
        "message": "Ann raised to 19; the least is 20.",
    }


def test_the_variant_is_named_unless_the_game_is_not_played_here():
    omaha = hand().replace("Hold'em", "5 Card Omaha").replace("As Ah", "As Ah Ks Kh 2c")
    text = omaha + hand().replace("Hold'em", "Courchevel") + hand("Ann: dances")

    assert [line["variant"] for line in lines("-", text=text)] == ["omaha5", None, None]


def test_a_mismatch_gives_both_nets():
    [line] = lines("-", text=hand().replace("collected 25", "collected 26"))

    assert line["players"][0] == {"seat": 1, "name": "Ann", "net": 15, "stated_net": 16}


def test_the_summary_names_each_faults_file_line_rule_and_cause(tmp_path):
    (tmp_path / "a.txt").write_text(hand() + hand().replace("20 to 30", "9 to 19"))
    (tmp_path / "b.txt").write_text(hand().replace("Hold'em", "Courchevel"))

    assert check("a.txt", "b.txt").stdout.splitlines() == [
        "a.txt:29: hand 2600000001: illegal (R3): Ann raised to 19; the least is 20.",
        "a.txt: 1 ok, 1 illegal",
        "b.txt: 1 unsupported",
        "2 files: 1 ok, 1 illegal, 1 unsupported",
    ]


@pytest.mark.parametrize(
    ("text", "status", "code"),
    [
        (hand(), "ok", 0),
        (hand().replace("Hold'em", "Courchevel"), "unsupported", 0),
        (hand().replace("20 to 30", "9 to 19"), "illegal", 1),
        (hand().replace("Ann collected", "Cy collected"), "mismatch", 1),
        (hand().partition("Bob: folds")[0], "incomplete", 1),
        ("", "unreadable", 1),
        (SUMMARY, "unreadable", 1),
    ],
    ids=["ok", "other game", "illegal", "mismatch", "cut off", "empty", "no hands"],
)
def test_the_exit_status_says_whether_all_is_well(text, status, code):
    assert [line["status"] for line in lines("-", text=text)] == [status]
    assert check("-", text=text).exit_code == check("--json", "-", text=text).exit_code == code


@pytest.mark.parametrize("arguments", [[], ["missing.txt"], ["--jsn", "-"]])
def test_a_wrong_call_exits_with_2(arguments):
    assert check(*arguments).exit_code == 2


def test_folders_and_archives_are_opened(tmp_path):
    (tmp_path / "night/.git").mkdir(parents=True)
    (tmp_path / "night/.git/config").write_text("clutter")
    (tmp_path / "night/a").write_text(hand())
    with zipfile.ZipFile(tmp_path / "night/b.zip", "w") as archive:
        archive.writestr("log.csv", SAMPLES["pokernow"]())

    assert [(line["file"], line["index"]) for line in lines("night/")] == [
        ("night/a", 0),
        ("night/b.zip/log.csv", 0),
        ("night/b.zip/log.csv", 1),
    ]


def test_a_files_words_cannot_steer_the_terminal():
    text = hand().replace("20 to 30", "9 to 19").replace("Ann", "\x1b[2JAnn")

    assert "\\x1b[2JAnn raised" in check("-", text=text).stdout


def test_it_reads_a_pipe_in_any_locale_without_django(tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "burncard", "check", "-"],
        input=SAMPLES["pokerstars"]()
        .replace("20 to 30", "9 to 19")
        .replace("Ann", "Žofie")
        .encode(),
        env={"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "BURNCARD_DATA_DIR": str(tmp_path)},
        capture_output=True,
    )

    assert b"ofie raised to 19" in done.stdout
    assert b"django" not in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_every_worked_case_of_the_rules_comes_out_right(shared):
    cases = json.loads((shared / "rules-cases.json").read_bytes(), parse_float=Decimal)

    assert cases
    for case in cases:
        [line] = lines("-", text=case["phh"])
        if "rejected_at" in case:
            found = line["status"], line["error"]["action_index"]
            assert found == ("illegal", case["rejected_at"]), case["name"]
        else:
            starts = tomllib.loads(case["phh"], parse_float=Decimal)["starting_stacks"]
            stacks = [s + player["net"] for s, player in zip(starts, line["players"], strict=True)]
            assert (line["status"], stacks) == ("ok", case["finishing_stacks"]), case["name"]


@pytest.mark.parametrize("command", [["check", "--json"], ["convert", "--to", "ohh"]])
def test_an_encoding_may_be_stated(command):
    data = SAMPLES["pokerstars"]("Dvořák").encode("cp1250")

    result = CliRunner().invoke(main, [*command, "--encoding", "windows-1250", "-"], input=data)

    assert result.exit_code == 0
    assert json.dumps("Dvořák") in result.stdout


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "unicode_escape", "undefined"])
def test_an_encoding_that_is_not_for_text_is_a_wrong_call(name):
    result = check("--encoding", name, "-", text=hand())

    assert result.exit_code == 2
    assert f"'{name}' is not a known text encoding" in result.stderr


def test_a_local_time_without_a_zone_is_noted_once():
    result = check("-", text=f"[1]\n{LOCAL_TIME}[2]\n{LOCAL_TIME}")

    assert result.exit_code == 0
    assert result.stdout.count("-:1: note: The time has no") == result.stdout.count("note") == 1
