"""The club's one write lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# Any number, as long as every process uses the same.
WRITE_LOCK = 64_064_064


@contextmanager
def writing() -> Iterator[None]:
    """A transaction during which nobody else changes the club. Read what it decides on inside it.

    Without it, two entries for one player would start from the same rating, and two pools could
    each make the same newcomer. One lock has no order to get wrong, so nothing can deadlock.
    """
    # SQLite's transactions are IMMEDIATE, which is this lock already.
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [WRITE_LOCK])
        yield
