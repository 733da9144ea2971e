"""`burncard import` stores files in a club, and waits for their hands to be settled."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click
from django.conf import settings
from django.db import OperationalError

from burncard.cli.django_setup import club_named, django_running
from burncard.cli.gc_tuning import collect_garbage_rarely
from burncard.cli.inputs import encoding_option, files_under
from burncard.cli.second_reader import SecondReader
from burncard.cli.terminal import fault_line, progress_bars
from poker.history.verdict import UNREADABLE, Finding

if TYPE_CHECKING:
    from club.hands.models import Import
    from club.members.models import Member

_NOTES_SHOWN = 20
_LONG_FILE_BYTES = 10_000_000


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--club", "slug", metavar="SLUG", required=True)
@click.option("--as", "name", metavar="MEMBER", help="By default, the club's first manager.")
@encoding_option
def command(paths: Sequence[str], slug: str, name: str | None, encoding: str) -> None:
    """Import files, folders and zip archives, and wait until their hands are settled.

    The exit status is 1 if the import failed or nothing in it could be read, and 0 otherwise.
    """
    collect_garbage_rarely(importing=True)
    with django_running(), SecondReader() as reader:
        from club.common.queue import local_unless_redis
        from club.hands.services.imports import receive_files

        with local_unless_redis():
            member = _uploader(slug, name)
            if sum(Path(each).stat().st_size for each in paths) > _LONG_FILE_BYTES:
                reader.start()
            upload = receive_files(member=member, files=_opened(paths), encoding=encoding)
            try:
                _run_to_the_end(upload, reader)
            except OperationalError:
                click.echo("The files are kept, and a running server will finish this.", err=True)
                raise
        _report(upload)


def _uploader(slug: str, name: str | None) -> "Member":
    from club.common.text import name_key, storable
    from club.members.selectors.people import first_manager

    club = club_named(slug)
    members = club.members.active()
    if name is None:
        member = first_manager(club)
    else:
        member = members.filter(user__login_key=name_key(storable(name))).first()
    if member is None:
        missing = "manager" if name is None else f"member {name!r}"
        raise click.BadParameter(f"{club.name} has no {missing}.", param_hint="--as")
    return member


def _opened(paths: Sequence[str]) -> Iterator[tuple[str, IO[bytes]]]:
    for given in map(Path, paths):
        for path in [given / each for each in files_under(given)] if given.is_dir() else [given]:
            try:
                stream = path.open("rb")
            except OSError as error:
                raise click.FileError(str(path), error.strerror) from error
            with stream:
                if not stream.seekable():
                    raise click.FileError(str(path), "it is a pipe; save it as a file first")
                # Other members see the name, so it leaves out the folders above.
                yield str(path.relative_to(given.parent)), stream


def _run_to_the_end(upload: "Import", reader: SecondReader) -> None:
    """Run the tasks' bodies here. Any workers start at the other end, and meet this process."""
    from club.hands import tasks
    from club.hands.importing.pipeline import open_parts
    from club.hands.locks import end_stalled_holder

    tasks.advance_import(upload.pk)
    parts = open_parts(upload).values_list("pk", flat=True)
    own = iter(reader.share(list(parts.reverse() if settings.REDIS_URL else parts.all())))
    with progress_bars() as progress:
        bar = progress.add_task("Reading", total=100)
        while upload.is_pending:
            if part := next(own, None) or parts.last():
                tasks.import_part(part)
            else:
                tasks.advance_import(upload.pk)
            done = upload.parts_done
            upload.refresh_from_db(fields=["status", "counts", "part_count", "parts_done"])
            if upload.parts_done == done:
                end_stalled_holder(upload.club_id)
                time.sleep(0.01)
            new = upload.counts.get("new", 0)
            progress.update(bar, completed=upload.percent, description=f"{new:,} new hands")


def _report(upload: "Import") -> None:
    from club.hands.selectors.reports import ordered_notes, summary_of

    notes = ordered_notes(upload)
    for note in notes[:_NOTES_SHOWN]:
        finding = Finding(note.code, note.message, note.rule, line=note.line)
        click.echo(fault_line(note.file.name, note.number, note.status, finding))
    if (more := notes.count() - _NOTES_SHOWN) > 0:
        click.echo(f"... and {more:,} more, in the import's report.")
    click.echo(summary_of(upload))
    if upload.status != "done":
        errors = "; ".join(upload.failures.values_list("error", flat=True))
        raise click.ClickException(f"The import is {upload.status}. {errors}")
    if upload.counts.keys() == {UNREADABLE}:
        raise click.ClickException("Nothing could be read.")
