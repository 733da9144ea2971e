"""What `/ready` says about the disk. tests/burncard/workers has what it says about threads."""

import shutil
import tempfile

import pytest


@pytest.fixture(autouse=True)
def _without_redis(settings, db):
    settings.REDIS_URL = ""


def test_a_full_data_disk_is_named_and_the_server_stays_in_service(client, monkeypatch):
    assert client.get("/ready").json()["down"] == []
    full = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)

    ready = client.get("/ready")

    assert (ready.status_code, ready.json()["down"]) == (503, ["disk"])
    assert client.get("/health").status_code == 200


def test_a_temporary_folder_that_takes_no_upload_is_named(client, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))

    assert client.get("/ready").json()["down"] == ["disk"]
