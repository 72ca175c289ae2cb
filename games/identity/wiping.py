"""Clearing what SQLite's files still hold of rows that have been changed or deleted."""

import logging

from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)


def wipe_free_space() -> bool:
    """Call it outside any transaction. False if the disk was too full, or the site too busy."""
    if connection.vendor != "sqlite":
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            # This kind of checkpoint takes the write lock first, so no writer can reset the log
            # under it: see "The WAL-Reset Bug" at sqlite.org/wal.html.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return not cursor.fetchone()[0]
    except DatabaseError:
        logger.exception("The database's free space could not be cleared")
        return False
