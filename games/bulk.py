"""Reading and writing many rows as plain tuples, where model instances would cost ten times more.

Nothing here sends a signal: the caller tells the ledger.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection, models
from django.db.backends.utils import CursorWrapper
from django.db.models import QuerySet

Row = tuple[Any, ...]

CHUNK = 5000


def select(rows: QuerySet[Any], *columns: str) -> Iterator[Row]:
    """`values_list` without Django's conversions, so for numbers, text, booleans and dates only."""
    with connection.cursor() as cursor, suppress(EmptyResultSet):
        cursor.execute(*rows.values_list(*columns).query.sql_with_params())
        while chunk := cursor.fetchmany(CHUNK):
            yield from chunk


def insert(model: type[models.Model], columns: Sequence[str], rows: Sequence[Row]) -> None:
    """Every field that is not among `columns` gets its default, as it would from `save`."""
    columns, rows = _with_defaults(model, columns, rows)
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if len(rows) > CHUNK:
                # Until autovacuum came round, queries would be planned for a table without them.
                cursor.execute(f"ANALYZE {quote(model._meta.db_table)}")
        else:
            places = ", ".join(["%s"] * len(columns))
            with _roomy_cache(cursor) if len(rows) > CHUNK else nullcontext():
                cursor.executemany(f"INSERT INTO {target} VALUES ({places})", rows)


def _with_defaults(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Row]
) -> tuple[Sequence[str], Sequence[Row]]:
    # The database fills in ids and its own defaults.
    left_out = {
        str(field.column): field
        for field in model._meta.fields
        if field.column not in columns and (field.has_default() or not field.db_returning)
    }

    def defaults() -> Row:
        new = model()
        return booleans_as_numbers(
            field.get_db_prep_save(field.pre_save(new, add=True), connection)
            for field in left_out.values()
        )

    if any(field.has_default() and callable(field.default) for field in left_out.values()):
        return [*columns, *left_out], [(*row, *defaults()) for row in rows]
    same = defaults() if left_out else ()
    if all(value is None for value in same):
        return columns, rows
    return [*columns, *left_out], [row + same for row in rows]


def booleans_as_numbers(values: Iterable[Any]) -> Row:
    """SQLite's driver takes a number several times faster than a boolean."""
    return tuple(int(value) if isinstance(value, bool) else value for value in values)


@contextmanager
def _roomy_cache(cursor: CursorWrapper) -> Iterator[None]:
    """An index that outgrows SQLite's 2 MB is otherwise written out and read back for each row."""
    [usual] = cursor.execute("PRAGMA cache_size").fetchone()
    cursor.execute("PRAGMA cache_size = -200000")
    try:
        yield
    finally:
        cursor.execute(f"PRAGMA cache_size = {usual}")


def delete(model: type[models.Model], ids: Sequence[int]) -> None:
    """For a model that no other refers to."""
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        for chunk in chunks(ids):
            places = ", ".join(["%s"] * len(chunk))
            cursor.execute(f"DELETE FROM {table} WHERE id IN ({places})", chunk)


def chunks(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    """Few enough at a time for one query's parameters."""
    return (ids[start : start + CHUNK] for start in range(0, len(ids), CHUNK))
