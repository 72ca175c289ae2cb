"""Clearing what SQLite's files still hold of rows that have been changed or deleted."""

import logging

from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)

SECONDS_TO_WAIT_FOR_READERS = 60


def wipe_free_space() -> bool:
    """Call it outside any transaction. False if the disk was too full, or the site too busy."""
    if connection.vendor != "sqlite":
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        return connection.empty_log(SECONDS_TO_WAIT_FOR_READERS)  # type: ignore[attr-defined]
    except DatabaseError:
        logger.exception("The database's free space could not be cleared")
        return False
