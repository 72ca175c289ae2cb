"""Reading from one moment, however many queries it takes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query sees the database as it was at the first, and no writer waits. Reads only."""
    if connection.in_atomic_block:
        yield
        return
    # Not `atomic()`, which on SQLite takes the write lock.
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
    try:
        yield
    finally:
        connection.rollback()
