"""Making a backup."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.db import connection
from django.utils import timezone

from pools.versions import applied_migrations

from . import archive, database

# Tables that come back empty. No table that is kept may refer to one of them.
LEFT_OUT = frozenset(
    {
        # The header has it.
        database.MIGRATIONS_TABLE,
        # A restore works these out again.
        "games_ratingchange",
        "games_standing",
        # Uploads that nobody has confirmed.
        "importing_draft",
        # A form that acted after the backup was made has not acted in the restored club.
        "pools_sending",
        # What was waiting then has been posted since.
        "chat_chatmessage",
        # Ways in, which a restore must not bring back to life, and attempts to get in.
        "django_session",
        "clubrating_link",
        "tournaments_roompass",
        "axes_accessattempt",
        "axes_accessattemptexpiration",
        "axes_accessfailurelog",
        "axes_accesslog",
    }
)
ROWS_A_LINE = 1000
UNFINISHED = ".unfinished"


def write_backup(file: IO[bytes]) -> None:
    with database.steady_tables():
        header = archive.Header(timezone.now(), applied_migrations())
        archive.write(file, header, _parts())


def save_backup(path: Path) -> None:
    """The file is its owner's alone, and takes its name only once it is whole and on the disk."""
    handle, draft = tempfile.mkstemp(UNFINISHED, dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
        _flush_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def _flush_folder(folder: Path) -> None:
    """Or a power cut could keep a restore and lose the name of the copy saved before it."""
    # Windows cannot open a folder, and some network drives cannot flush one.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _parts() -> Iterator[archive.TableHeader | archive.Batch]:
    for table in sorted(set(database.own_tables()) - LEFT_OUT):
        columns = database.columns_of(table)
        yield archive.TableHeader(table, columns, database.last_id(table))
        with connection.chunked_cursor() as cursor:
            cursor.execute(f"SELECT {database.quoted(columns)} FROM {database.quoted([table])}")
            while rows := cursor.fetchmany(ROWS_A_LINE):
                yield rows
