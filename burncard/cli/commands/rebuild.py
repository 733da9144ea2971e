"""`burncard rebuild` derives every result again from the stored logs."""

from functools import partial

import click

from burncard.cli.django_setup import club_named, django_running
from burncard.cli.terminal import progress_bars
from burncard.db.limits import PATIENT, time_limits


@click.command("rebuild")
@click.option("--club", "slug", metavar="SLUG", help="By default, every club.")
def command(slug: str | None) -> None:
    """Derive every result and statistic again from the hands' logs."""
    with django_running(), time_limits(PATIENT):
        from club.common.queue import local_unless_redis
        from club.hands.selectors.lookups import finished
        from club.hands.services.rebuilding import rebuild_club
        from club.members.models import Club

        for club in Club.objects.order_by("slug") if slug is None else [club_named(slug)]:
            with local_unless_redis(), progress_bars() as progress:
                bar = progress.add_task(club.slug, total=finished(club.hands.all()).count())
                total = rebuild_club(club=club, advance=partial(progress.advance, bar))
            failed = club.failures.filter(hand__isnull=False).count()
            click.echo(f"{club.slug}: {total - failed:,} hands settled again.")
            if failed:
                click.echo(f"{club.slug}: {failed:,} failed; see the club's imports page.")
