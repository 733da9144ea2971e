"""`burncard init` creates a club and its manager."""

from string import capwords

import click

from burncard.cli.django_setup import django_running, full_url


@click.command()
@click.option("--club", "slug", required=True, metavar="SLUG", help="As in /c/SLUG.")
@click.option("--manager", required=True, metavar="NAME", help="The manager's login name.")
@click.option("--name", help="The club's full name.  [default: from the slug]")
@click.option("--time-zone", default="UTC", show_default=True, help="Such as Europe/Prague.")
def command(slug: str, manager: str, name: str | None, time_zone: str) -> None:
    """Create a club and its manager, and print a new API token on the last line.

    If they exist already, they are kept and the token is one more.
    """
    with django_running():
        from django.db import transaction

        from club.members.services.accounts import create_token
        from club.members.services.clubs import ensure_manager
        from club.members.services.links import issue_reset_link

        name = name or capwords(slug.replace("-", " ")) or slug
        with transaction.atomic():
            member = ensure_manager(slug=slug, username=manager, name=name, time_zone=time_zone)
            _, secret = create_token(user=member.user, name="burncard init")
            path = None if member.user.has_usable_password() else issue_reset_link(user=member.user)
        click.echo(
            f"{member} manages {member.club}: {full_url(member.club.get_absolute_url())}", err=True
        )
        if path:
            click.echo(f"To log in to the pages, set a password at {full_url(path)}", err=True)
        click.echo(secret)
