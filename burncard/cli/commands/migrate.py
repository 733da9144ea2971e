"""`burncard migrate` brings the database up to date."""

import click

from burncard.cli.django_setup import django_running


@click.command()
def command() -> None:
    """Bring the database up to date. Other commands do so by themselves."""
    with django_running():
        click.echo("The database is up to date.")
