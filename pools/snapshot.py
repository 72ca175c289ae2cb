"""Reading from one moment, however many queries it takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import connection

BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}

Kept = TypeVar("Kept")
_memory: ContextVar[dict[object, tuple[object, Any]] | None] = ContextVar("memory", default=None)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query sees the database as it was at the first, and no writer waits. Reads only."""
    if connection.in_atomic_block or _memory.get() is not None:
        yield
        return
    # Not `atomic()`, which on SQLite takes the write lock.
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
    try:
        yield
    finally:
        connection.rollback()


@contextmanager
def long_snapshot() -> Iterator[None]:
    """One for many pages, which share whatever is `remembered`."""
    with snapshot():
        token = _memory.set({})
        try:
            yield
        finally:
            _memory.reset(token)


def remembered(slot: object, key: object, work_out: Callable[[], Kept]) -> Kept:
    """In a `long_snapshot`, each slot keeps its answer for the latest key."""
    if (memory := _memory.get()) is None:
        return work_out()
    if slot not in memory or memory[slot][0] != key:
        memory[slot] = key, work_out()
    return memory[slot][1]
