"""The package as users get it: built, installed and run far from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from harness.histories import write_history
from harness.processes import Site, finished_import
from tests.burncard.sample import CLUB
from tests.burncard.test_frozen import FROZEN

ROOT = Path(__file__).resolve().parents[2]

pytestmark = pytest.mark.once


def run(*command, **options):
    env = os.environ | {"BURNCARD_COMPILE": "0"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def uv():
    path = os.pathsep.join([str(ROOT / ".tools" / "bin"), os.environ["PATH"]])
    return shutil.which("uv", path=path) or pytest.skip("needs uv, which `make test` installs")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository that holds the working tree, less whatever git ignores."""
    if not shutil.which("git"):
        pytest.skip("needs git on the PATH")
    repository = tmp_path_factory.mktemp("repository")
    run("git", "init", repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message", "Release")
    return repository


@pytest.fixture(scope="module")
def wheel(uv, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(uv, "build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_holds_the_packages_and_their_templates_and_nothing_else(repository, wheel):
    parts = ("api", "burncard", "club", "poker", "replay", "templates")
    sources = run("git", "-C", repository, "ls-files", *parts).splitlines()

    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}

    assert held == {re.sub("^templates/", "burncard/templates/", name) for name in sources}
    assert {Path(name).suffix for name in held} <= {".py", ".html", ".css", ".js", ".svg"}


@pytest.mark.long
def test_from_git_and_from_a_wheel_it_upgrades_the_first_release_imports_and_replays(
    repository, wheel, uv, tmp_path
):
    """One environment serves both, since Python takes seconds to read new libraries."""
    venv, locked = tmp_path / "venv", ROOT / "requirements" / "run.txt"
    run(uv, "venv", "--python", sys.executable, venv)

    def pip(command, *arguments):
        run(uv, "pip", command, "--python", venv, *arguments, cwd=tmp_path)

    pip("install", "--constraint", locked, f"git+{repository.as_uri()}")
    upgrade_import_and_replay(venv, tmp_path / "from git")

    # As the Dockerfile does: only what is locked, which takes Burncard out, and then the wheel.
    pip("sync", "--require-hashes", locked)
    pip("install", "--no-deps", wheel)
    pip("check")
    upgrade_import_and_replay(venv, tmp_path / "from a wheel")


def upgrade_import_and_replay(venv, folder):
    with Site(folder, program=[str(venv / "bin" / "burncard")]) as site:
        site.env.pop("PYTHONPATH", None)
        with ZipFile(FROZEN / "0.1.0.zip") as frozen:
            frozen.extract("burncard.sqlite3", site.data_dir)
            api = site.api(json.loads(frozen.read("answers.json"))["tokens"]["Mara"])
        site.serve()

        # The old club has the first four of these hands.
        file = {"file": write_history(folder / "hands.txt", 5).read_bytes()}
        upload = finished_import(api, api.post(f"{CLUB}/imports", files=file).json()["id"])
        assert (upload["counts"]["duplicate"], upload["counts"]["new"]) == (4, 1)
        hand = api.get(f"{CLUB}/hands?import={upload['id']}").json()["results"][0]

        assert len(api.get(f"/hands/{hand['id']}/replay").json()["frames"]) > 2
        link = api.post(f"/hands/{hand['id']}/links", json={}).json()
        page = site.get(link["url"].removeprefix(site.url))
        assert page.status_code == 200
        for asset in ("burncard/site.css", "replay/replay.js"):
            assert asset in page.text
            assert site.get(f"/static/{asset}").status_code == 200
        assert site.get(link["picture_url"].removeprefix(site.url)).content.startswith(b"\x89PNG")
