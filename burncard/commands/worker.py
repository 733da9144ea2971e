import click

from burncard.startup import django_running, require_redis


@click.command()
@click.option(
    "--queue",
    type=click.Choice(["live", "imports"]),
    help="Work on this queue alone. By default on both, side by side.",
)
@click.option("--no-sweeps", is_flag=True, help="Leave the sweeps to `burncard scheduler`.")
def command(queue: str | None, no_sweeps: bool) -> None:
    """Settle hands and read imports. Needs REDIS_URL; run as many as you like."""
    with django_running(migrate=False):
        from burncard import background
        from burncard.migrating import migrate_once

        require_redis("worker")
        migrate_once()
        queues = [queue] if queue else background.QUEUES
        with background.running(queues=queues, sweeps=not no_sweeps):
            click.echo(f"Working on: {', '.join(queues)}")
            background.wait_until_stopped()
