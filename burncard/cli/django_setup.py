"""Starts Django for the commands that need it."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from burncard.cli.gc_tuning import loading_for_good
from club.common.errors import Problem
from club.common.outages import Busy, DiskFull, outage_of
from club.common.text import storable

if TYPE_CHECKING:
    from club.members.models import Club

DEFAULT_PORT = 8000


def _in_writable_folder(
    context: click.Context, option: click.Parameter, file: Path | None
) -> Path | None:
    if file and not os.access(file.parent, os.W_OK):
        raise click.BadParameter(f"Cannot write in {file.parent}.")
    return file


heartbeat_option = click.option(
    "--heartbeat",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_in_writable_folder,
    help="Touch this file every few seconds while Redis answers, for a health check.",
)


@contextmanager
def django_running(*, migrate: bool = True, needs_redis: bool = False) -> Iterator[None]:
    """Set Django up, and turn what a user can mend into a one-line error. Also a decorator."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "burncard.settings"
    try:
        try:
            with loading_for_good():
                django.setup()
        except (OSError, ValueError) as error:
            raise click.ClickException(f"The settings cannot be used: {error}") from error
        if needs_redis and not settings.REDIS_URL:
            raise click.ClickException(
                f"`{click.get_current_context().command_path}` needs DATABASE_URL and REDIS_URL. "
                "Without Redis, `burncard serve` does this work itself."
            )
        logging.captureWarnings(True)
        if migrate:
            from burncard.db.migrating import migrate_once

            migrate_once()
        yield
    except (ImproperlyConfigured, Problem) as error:
        raise click.ClickException(str(error)) from error
    except (DatabaseError, OSError) as error:
        if isinstance(outage := outage_of(error), Busy | DiskFull):
            raise click.ClickException(outage.detail) from error
        if isinstance(error, OSError):
            raise
        cause = str(error).partition("\n")[0]
        raise click.ClickException(f"The database cannot be used: {cause}") from error


def club_named(slug: str) -> "Club":
    """Return the club that a command's `--club` names, or refuse the option."""
    from club.members.models import Club

    club = Club.objects.filter(slug=storable(slug)).first()
    if club is None:
        raise click.BadParameter(f"There is no club {slug!r}.", param_hint="--club")
    return club


def full_url(path: str) -> str:
    """Return a link to print: under BURNCARD_URL if that is set, or else at the default port."""
    return f"{settings.PUBLIC_URL or f'http://127.0.0.1:{DEFAULT_PORT}'}{path}"
