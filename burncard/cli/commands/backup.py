"""`burncard backup` writes every club to one file."""

import signal
from pathlib import Path

import click

from burncard.cli.django_setup import django_running


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write every club to one file. The server may be running.

    The file holds everyone's private cards, so keep it as you keep the database.
    """
    # `kill` is to end it as Ctrl-C does, which removes the unfinished copy.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Unmigrated, so that a backup taken before an upgrade is of the data as it was.
    with django_running(migrate=False):
        from burncard.backup.saving import save

        try:
            manifest = save(file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
        click.echo(f"Saved {manifest.describe()} to {file}.")
