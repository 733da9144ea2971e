"""`burncard restore` loads a backup into an empty database."""

from pathlib import Path

import click
from django.conf import settings

from burncard.cli.django_setup import django_running


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--pause-webhooks", is_flag=True, help="For a trial copy, which must not post to the real chat."
)
def command(file: Path, pause_webhooks: bool) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL."""
    with django_running(migrate=False):
        from burncard.backup.restoring import restore
        from club.webhooks.services.managing import adjust_restored_webhooks

        manifest = restore(file)
        adjust_restored_webhooks(pause=pause_webhooks)
        if not settings.REDIS_URL:
            _finish_pending_work()
        click.echo(f"Restored {manifest.describe()}, as of {manifest.made_at}.")


def _finish_pending_work() -> None:
    """Finish whatever was being settled or imported when the backup was made."""
    from burncard.celery import import_tasks
    from club.common.queue import SWEEPS, local_queue

    import_tasks()
    with local_queue() as queue:
        for sweep in SWEEPS:
            sweep(True)
        queue.drain()
