"""`burncard scheduler` queues the sweeps that find lost work."""

from pathlib import Path

import click

from burncard.cli.django_setup import django_running, heartbeat_option


@click.command()
@heartbeat_option
def command(heartbeat: Path | None) -> None:
    """Queue the sweeps that find lost work. Needs REDIS_URL; one is enough."""
    with django_running(migrate=False, needs_redis=True):
        from burncard.workers.threads import work_until_stopped

        greeting = "Scheduling the sweeps"
        work_until_stopped(queues=(), sweeps=True, heartbeat=heartbeat, greeting=greeting)
