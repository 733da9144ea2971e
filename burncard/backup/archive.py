"""Reads and writes a backup: a zip of one JSON-lines file for each table, and a manifest."""

import base64
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any, Final

from club.common.errors import Invalid

FORMAT: Final = "burncard-backup"
VERSION: Final = 1

_MANIFEST: Final = "manifest.json"
_MAX_MANIFEST_BYTES: Final = 1 << 22
_MAX_ROW_BYTES: Final = 1 << 27
_WRITE_SIZE: Final = 1 << 18
_DAMAGE: Final = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(LookupError, RuntimeError, TypeError, ValueError),
)


@dataclass(slots=True)
class SavedTable:
    model: str
    columns: list[str]
    rows: int = 0
    sha256: str = ""

    @property
    def entry(self) -> str:
        return f"{self.model}.jsonl"


@dataclass(slots=True, kw_only=True)
class Manifest:
    format: str = FORMAT
    version: int = VERSION
    program: str
    made_at: str
    migrations: list[str]
    """Each as `app.name`. They say what shape the tables had."""
    tables: list[SavedTable] = field(default_factory=list)

    def describe(self) -> str:
        """Return what the backup holds, such as `1 club and 2,400 hands`."""
        rows = {table.model: table.rows for table in self.tables}
        counts = {"club": rows.get("members.club", 0), "hand": rows.get("hands.hand", 0)}
        return " and ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items())


class Writer:
    def __init__(self, file: IO[bytes], manifest: Manifest) -> None:
        self._zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3)
        self._manifest = manifest

    def add(self, table: SavedTable, rows: Iterable[Sequence[Any]]) -> None:
        encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
        digest, waiting = hashlib.sha256(), bytearray()
        with self._zip.open(table.entry, "w", force_zip64=True) as entry:
            for row in rows:
                line = f"{encode(row)}\n".encode()
                digest.update(line)
                table.rows += 1
                waiting += line
                if len(waiting) > _WRITE_SIZE:
                    entry.write(waiting)
                    waiting.clear()
            entry.write(waiting)
        table.sha256 = digest.hexdigest()
        self._manifest.tables.append(table)

    def finish(self) -> None:
        self._zip.writestr(_MANIFEST, json.dumps(asdict(self._manifest), indent=1))

    def close(self) -> None:
        self._zip.close()


class Reader:
    """Reads a backup. Raises Invalid for a file that is none, is damaged, or is too new."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._damage_named("its list of contents cannot be read"):
            self._zip = zipfile.ZipFile(path)
            try:
                self.manifest = self._read_manifest()
            except BaseException:
                self.close()
                raise

    def verify(self) -> None:
        for table in self.manifest.tables:
            digest = hashlib.sha256()
            with self._damage_named(f"{table.entry} fails its checksum"):
                for line in self._lines(table):
                    digest.update(line)
                if digest.hexdigest() != table.sha256:
                    raise ValueError(table.entry)

    def rows(self, table: SavedTable) -> Iterator[list[Any]]:
        return map(json.loads, self._lines(table))

    def close(self) -> None:
        self._zip.close()

    def _lines(self, table: SavedTable) -> Iterator[bytes]:
        with self._zip.open(table.entry) as entry:
            while line := entry.readline(_MAX_ROW_BYTES):
                yield line

    def _read_manifest(self) -> Manifest:
        with self._zip.open(_MANIFEST) as entry:
            fields = json.loads(entry.read(_MAX_MANIFEST_BYTES))
        if fields["format"] != FORMAT:
            raise ValueError(fields["format"])
        if fields["version"] > VERSION:
            raise too_new(str(fields.get("program")))
        tables = [SavedTable(**table) for table in fields.pop("tables")]
        return Manifest(**fields, tables=tables)

    @contextmanager
    def _damage_named(self, cause: str) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            message = f"{self._path} is damaged, or is no Burncard backup: {cause}."
            raise Invalid(message, code="damaged_backup") from error


def is_backup(path: Path) -> bool:
    try:
        Reader(path).close()
    except Invalid:
        return False
    return True


def too_new(program: str) -> Invalid:
    message = f"This backup was made by a later Burncard, version {program}. Upgrade first."
    return Invalid(message, code="backup_too_new")


def _as_text(value: object) -> str:
    """Spell a value as its field's `to_python` reads it: times in full, and bytes in base64."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
