"""The secret key's file. tests/burncard/test_settings.py shows that the settings use it."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from burncard.secret_key import kept_secret_key


def test_starts_at_the_same_time_agree_on_a_key_with_no_hard_link(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "This file system has no hard links")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(Path, "hardlink_to", refuse)

    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(kept_secret_key, [tmp_path / "key"] * 8))

    assert len(key) > 50


def test_a_start_that_died_before_it_wrote_the_key_is_made_good(tmp_path):
    (tmp_path / "key").touch()

    assert len(kept_secret_key(tmp_path / "key")) > 50
