from contextlib import nullcontext
from functools import partial

import click
from django.conf import settings
from rich.console import Console
from rich.progress import Progress

from burncard.startup import django_running


@click.command("rebuild")
@click.option("--club", "slug", metavar="SLUG", help="By default, every club.")
def command(slug: str | None) -> None:
    """Derive every result and statistic again from the hands' logs."""
    with django_running():
        from club.hands.selectors import finished
        from club.hands.services.rebuilding import rebuild_club
        from club.members.models import Club
        from club.queue import local_queue

        clubs = [club for club in Club.objects.order_by("slug") if slug in (None, club.slug)]
        if slug and not clubs:
            raise click.BadParameter(f"There is no club {slug!r}.", param_hint="--club")
        console = Console(stderr=True)
        for club in clubs:
            progress = Progress(console=console, transient=True, disable=not console.is_terminal)
            with nullcontext() if settings.REDIS_URL else local_queue(), progress:
                bar = progress.add_task(club.slug, total=finished(club.hands.all()).count())
                total = rebuild_club(club=club, advance=partial(progress.advance, bar))
            failed = club.failures.filter(hand__isnull=False).count()
            click.echo(f"{club.slug}: {total - failed:,} hands settled again.")
            if failed:
                click.echo(f"{club.slug}: {failed:,} failed; see the club's imports page.")
