"""The package as users get it: built, installed and run far from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.histories import write_history
from harness.processes import Site

ROOT = Path(__file__).resolve().parents[2]


def run(*command, **options):
    env = os.environ | {"BURNCARD_COMPILE": "0"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def uv():
    path = os.pathsep.join([str(ROOT / ".tools" / "bin"), os.environ["PATH"]])
    return shutil.which("uv", path=path) or pytest.skip("needs uv, which `make test` installs")


@pytest.fixture
def git_url(tmp_path):
    """A repository that holds the working tree, less whatever git ignores."""
    if not shutil.which("git"):
        pytest.skip("needs git on the PATH")
    repository = tmp_path / "repository"
    run("git", "init", repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message", "Release")
    return f"git+{repository.as_uri()}"


@pytest.mark.once
def test_an_installed_server_imports_and_replays_a_file(git_url, uv, tmp_path):
    venv, locked = tmp_path / "venv", ROOT / "requirements" / "run.txt"
    run(uv, "venv", "--python", sys.executable, venv)
    install = [uv, "pip", "install", "--python", venv, "--constraint", locked]
    run(*install, git_url, cwd=tmp_path)
    history = write_history(tmp_path / "hands.txt", 5)

    with Site(tmp_path / "site", program=[str(venv / "bin" / "burncard")]) as site:
        site.env.pop("PYTHONPATH", None)
        site.serve()
        club = site.new_club()
        assert club.finished(club.upload(history))["counts"]["new"] == 5
        hand = club.api.get(f"/clubs/{club.slug}/hands").json()["results"][0]

        assert len(club.api.get(f"/hands/{hand['id']}/replay").json()["frames"]) > 2
        link = club.api.post(f"/hands/{hand['id']}/links", json={}).json()["url"]
        page = site.get(link.removeprefix(site.url))
        assert page.status_code == 200
        for asset in ("burncard/site.css", "replay/replay.js"):
            assert asset in page.text
            assert site.get(f"/static/{asset}").status_code == 200
