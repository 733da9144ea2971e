"""Opens what a command's arguments name: files, folders, zip archives and standard input."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import click

from poker import formats
from poker.history.record import HandRecord, Unreadable
from poker.text import UnknownEncoding, check_encoding

# Kept as text, because reports name a file exactly as it was given.
INPUT_PATH = click.Path(exists=True, allow_dash=True, readable=False, path_type=str)


def _checked_encoding(context: click.Context, option: click.Parameter, name: str) -> str:
    try:
        return name and check_encoding(name)
    except UnknownEncoding as error:
        raise click.BadParameter(str(error)) from None


encoding_option = click.option(
    "--encoding",
    default="",
    metavar="NAME",
    callback=_checked_encoding,
    help="The files' encoding, such as windows-1250, for when the guess is wrong.",
)


def input_files(arguments: Iterable[str]) -> Iterator[formats.File]:
    for argument in arguments:
        if argument == "-":
            yield from _files_in(sys.stdin.buffer, argument)
        elif Path(argument).is_dir():
            yield from _folder(argument)
        else:
            yield from _file(argument)


def files_under(folder: Path) -> list[Path]:
    """Return a folder's files in order, relative to it, without the system's clutter."""
    inside = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [path for path in inside if not any(map(formats.is_clutter, path.parts))]


def _folder(argument: str) -> Iterator[formats.File]:
    names = [f"{argument.rstrip('/')}/{each.as_posix()}" for each in files_under(Path(argument))]
    if not names:
        yield formats.File(argument, Unreadable("The folder holds no files.", code="no_hands"))
    for name in names:
        yield from _file(name)


def _file(name: str) -> Iterator[formats.File]:
    try:
        stream = Path(name).open("rb")  # noqa: SIM115 - only a failure to open is caught
    except OSError as error:
        yield formats.File(name, Unreadable(f"The file cannot be opened: {error.strerror}."))
        return
    with stream:
        yield from _files_in(stream, name)


def _files_in(stream: IO[bytes], name: str) -> Iterator[formats.File]:
    if stream.seekable():
        yield from formats.files(stream, name)
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        yield from formats.files(copy, name)


def hands_in(file: formats.File, encoding: str = "") -> Iterator[HandRecord | Unreadable]:
    """Yield a file's hands. A summary or a ledger counts as a file without any."""
    for item in formats.read(file.content, encoding=encoding):
        if isinstance(item, formats.Document):
            message = f"This is {item.describe()}. It can be imported, but holds no hands."
            yield Unreadable(message, code="no_hands")
            return
        yield item
