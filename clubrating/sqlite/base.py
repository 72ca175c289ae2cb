import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

LONGEST_LOG = 4_000_000
PRAGMAS = f"""
    PRAGMA journal_mode = WAL;
    -- An acknowledged game survives a power cut. On macOS a plain fsync stops at the drive's cache.
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    -- SQLite's own checkpoints let writers in: see `checkpoint`.
    PRAGMA wal_autocheckpoint = 0;
    -- The file shrinks to this when the log starts again, so a larger one is due a checkpoint.
    PRAGMA journal_size_limit = {LONGEST_LOG};
"""
GONE = "The database's files have been deleted, moved or replaced"

_ever_opened: set[Path] = set()


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def file(self) -> Path:
        return Path(self.settings_dict["NAME"])

    @property
    def log(self) -> Path:
        return Path(f"{self.file}-wal")

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        if self.file in _ever_opened and not self.file.exists():
            # SQLite would make an empty one, and delete the log that has the latest games.
            raise OperationalError(GONE)
        opened = super().get_new_connection(conn_params)
        # The first read makes the log's file.
        opened.executescript(f"{PRAGMAS} PRAGMA schema_version")
        self._files_opened = self._files()
        _ever_opened.add(self.file)
        return opened

    def is_usable(self) -> bool:
        """An open file that has been deleted takes every write, and is gone when it is closed."""
        with suppress(OSError):
            return self._files() == self._files_opened
        return False

    def is_writable(self) -> bool:
        """Without waiting for whoever is writing now."""
        try:
            with closing(self._second_connection(wait=0)) as other:
                other.executescript("BEGIN; PRAGMA user_version = 0; ROLLBACK")
        except sqlite3.Error as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
        return True

    def checkpoint(self, wait: float = 0) -> None:
        """Copy the log into the database, while a second connection holds the write lock.

        Up to 3.51.2, a checkpoint that meets a write can corrupt the database: see "The WAL-Reset
        Bug" at sqlite.org/wal.html. FULL and TRUNCATE are no cure: if they cannot get the lock,
        they go on without it.
        """
        with closing(self._second_connection(wait)) as other:
            other.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").close()

    def empty_log(self, patience: float) -> bool:
        """Leave no earlier page in the log. False if it was being read for all that time."""
        deadline, pause = time.monotonic() + patience, 0.01
        [page_size] = self.connection.execute("PRAGMA page_size").fetchone()
        with self.wrap_database_errors, closing(self._second_connection(patience)) as other:
            other.execute("PRAGMA journal_size_limit = 0")
            while time.monotonic() < deadline:
                self.checkpoint(patience)
                # Once those who were reading the log have finished, a write starts it again.
                time.sleep(pause)
                other.execute("PRAGMA user_version = 0")
                if self.log.stat().st_size < 2 * page_size:
                    return True
                time.sleep(pause := min(2 * pause, 1))
        return False

    def _commit(self) -> None:
        if not self.is_usable():
            raise OperationalError(GONE)
        super()._commit()  # type: ignore[misc]
        # The change is saved whatever happens here, and the next writer will try again.
        with suppress(sqlite3.Error, OSError):
            if self.log.stat().st_size > LONGEST_LOG:
                self.checkpoint()

    def _second_connection(self, wait: float) -> sqlite3.Connection:
        other = sqlite3.connect(self.file, timeout=wait, isolation_level=None)
        other.executescript(PRAGMAS)
        return other

    def _files(self) -> list[int]:
        return [path.stat().st_ino for path in (self.file, self.log)]
