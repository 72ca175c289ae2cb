"""The backup file: gzipped lines of JSON. A header, then the tables, then a checksum."""

import gzip
import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import IO, Any
from uuid import UUID

from django.utils.translation import gettext as _

from pools.versions import MigrationKey, known_migrations

FORMAT = 1
# Every format starts with this line, so that any release can tell a newer file from a damaged one.
SIGNATURE = b'"clubrating backup"\n'

# What reading a file raises when it is not as we write them.
MALFORMED = (
    gzip.BadGzipFile,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    RecursionError,
)

Batch = list[Any]
Row = dict[str, Any]


class BackupError(Exception):
    """One line for the operator."""


class DamagedBackup(BackupError):
    def __init__(self) -> None:
        super().__init__(_("The backup is damaged or incomplete."))


class NewerBackup(BackupError):
    def __init__(self) -> None:
        super().__init__(_("The backup is from a newer version of clubrating: upgrade first."))


@dataclass(frozen=True)
class Header:
    made: datetime
    migrations: frozenset[MigrationKey]


@dataclass(frozen=True)
class TableHeader:
    name: str
    columns: list[str]
    # The highest id ever given, which a row since deleted may have had.
    last_id: int | None


def write(file: IO[bytes], header: Header, parts: Iterable[TableHeader | Batch]) -> None:
    """`parts` is each table followed by its rows, a batch at a time."""
    checksum = hashlib.sha256()
    with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as packed:

        def put(line: bytes) -> None:
            checksum.update(line)
            packed.write(line)

        put(SIGNATURE)
        put(_line({"format": FORMAT, "made": header.made, "migrations": sorted(header.migrations)}))
        for part in parts:
            put(_line(vars(part) if isinstance(part, TableHeader) else part))
        packed.write(_line({"sha256": checksum.hexdigest()}))


def is_backup(file: IO[bytes]) -> bool:
    file.seek(0)
    try:
        return gzip.GzipFile(fileobj=file, mode="rb").read(len(SIGNATURE)) == SIGNATURE
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def check(file: IO[bytes]) -> Header:
    """Read the whole file, and return its header only if it is whole and not too new."""
    if not is_backup(file):
        raise BackupError(_("The file is not a clubrating backup, or its start is damaged."))
    try:
        lines = _lines(file)
        signature, last = next(lines), next(lines, b"")
        stated = json.loads(last)
        if stated["format"] > FORMAT:
            raise NewerBackup
        checksum = hashlib.sha256(signature)
        for line in lines:
            checksum.update(last)
            last = line
        if last != _line({"sha256": checksum.hexdigest()}):
            raise DamagedBackup
        migrations = frozenset((app, name) for app, name in stated["migrations"])
        if migrations - known_migrations():
            raise NewerBackup
        return Header(datetime.fromisoformat(stated["made"]), migrations)
    except MALFORMED:
        raise DamagedBackup from None


def read(file: IO[bytes]) -> Iterator[TableHeader | Batch]:
    """The parts of a file that has passed `check`."""
    for part in map(json.loads, _lines(file)):
        if isinstance(part, list):
            yield part
        elif isinstance(part, dict) and "columns" in part:
            yield TableHeader(**part)


def rows(file: IO[bytes], tables: Collection[str]) -> Iterator[tuple[str, Row]]:
    """Each row of these tables, with its table's name. Its columns are its release's."""
    table = None
    for line in _lines(file):
        if line.startswith(b'{"name":'):
            table = TableHeader(**json.loads(line))
        elif table and table.name in tables and line.startswith(b"["):
            for values in json.loads(line):
                yield table.name, dict(zip(table.columns, values, strict=True))


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        yield from packed


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=_portable).encode() + b"\n"


def _portable(value: object) -> str | int:
    """The same spelling, whichever database gave the value."""
    match value:
        case datetime():
            # SQLite keeps UTC, and does not say so.
            return value.replace(tzinfo=value.tzinfo or UTC).isoformat()
        case date() | time():
            return value.isoformat()
        case timedelta():
            return value // timedelta(microseconds=1)
        case UUID():
            return value.hex
        case Decimal():
            return str(value)
        case bytes():
            return b64encode(value).decode()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}")
