"""Starts Django for the commands that need it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError

from club.errors import Problem

DEFAULT_PORT = 8000


@contextmanager
def django_running(*, migrate: bool = True) -> Iterator[None]:
    """Set Django up, and turn what a user can mend into a one-line error. Also a decorator."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "burncard.settings"
    try:
        try:
            django.setup()
        except (OSError, ValueError) as error:
            raise click.ClickException(f"The settings cannot be used: {error}") from error
        if migrate:
            from burncard.migrating import migrate_once

            migrate_once()
        yield
    except (ImproperlyConfigured, Problem) as error:
        raise click.ClickException(str(error)) from error
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from error


def require_redis(command: str) -> None:
    if not settings.REDIS_URL:
        raise click.ClickException(
            f"`burncard {command}` needs DATABASE_URL and REDIS_URL. "
            "Without Redis, `burncard serve` does this work itself."
        )


def full_url(path: str) -> str:
    """For commands that print a link, and cannot know where a server is listening."""
    return f"{settings.PUBLIC_URL or f'http://127.0.0.1:{DEFAULT_PORT}'}{path}"
