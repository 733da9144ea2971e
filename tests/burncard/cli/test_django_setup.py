"""How every command reports what its user can mend."""

import errno

import click
import pytest

from burncard.cli import django_setup


def test_a_full_disk_is_named_in_a_line(monkeypatch):
    # The tests' own Django is running already, and must stay as it is.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr(django_setup.django, "setup", lambda: None)
    monkeypatch.setattr(django_setup.logging, "captureWarnings", lambda _: None)

    with (
        pytest.raises(click.ClickException, match="disk is full"),
        django_setup.django_running(migrate=False),
    ):
        raise OSError(errno.ENOSPC, "No space left on device")
