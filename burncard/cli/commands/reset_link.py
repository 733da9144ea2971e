"""`burncard reset-link` prints a link at which an account sets a new password."""

import click

from burncard.cli.django_setup import django_running, full_url


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Print a one-time link at which the account NAME sets a new password."""
    with django_running():
        from club.members.selectors.people import find_user
        from club.members.services.links import issue_reset_link

        user = find_user(name)
        if user is None:
            raise click.ClickException(f"There is no account named {name!r}.")
        click.echo(full_url(issue_reset_link(user=user)))
