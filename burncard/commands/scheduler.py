import click

from burncard.startup import django_running, require_redis


@click.command()
def command() -> None:
    """Queue the sweeps that find lost work. Needs REDIS_URL; one is enough."""
    with django_running(migrate=False):
        from burncard import background

        require_redis("scheduler")
        with background.running(queues=(), sweeps=True):
            click.echo("Scheduling the sweeps")
            background.wait_until_stopped()
