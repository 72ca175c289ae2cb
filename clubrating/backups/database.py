"""What backups ask of SQLite and PostgreSQL. It reads tables, not models, so any schema will do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

from players.lock import writing
from pools.snapshot import snapshot
from pools.versions import applied_migrations

MIGRATIONS_TABLE = "django_migrations"
LOCK_ATTEMPTS = 120


def run(sql: str, *params: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        return cursor.fetchall() if cursor.description else []


def quoted(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def own_tables() -> list[str]:
    """Not those that some other program keeps in the same database."""
    prefixes = ("django_", *(f"{app}_" for app, _ in applied_migrations()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def columns_of(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {quoted([table])} LIMIT 0")
        return [column[0] for column in cursor.description]


def last_id(table: str) -> int | None:
    if "id" not in columns_of(table):
        return None
    if _is_sqlite():
        return run("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", table)[0][0]
    return run("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", table)[0][0]


def continue_ids_after(table: str, last: int) -> None:
    last = max(last, run(f"SELECT MAX(id) FROM {quoted([table])}")[0][0] or 0)
    if _is_sqlite():
        run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        run("INSERT INTO sqlite_sequence VALUES (%s, %s)", table, last)
    elif last:
        run("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", table, last)


def change_mark() -> object:
    """Differs from the one before if another connection has changed anything since."""
    if _is_sqlite():
        # Each connection keeps a count of its own.
        return run("PRAGMA data_version"), connection.connection
    return run("SELECT SUM(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_user_tables")


def drop_tables() -> None:
    for table in own_tables():
        run(f"DROP TABLE {quoted([table])}{'' if _is_sqlite() else ' CASCADE'}")


@contextmanager
def steady_tables() -> Iterator[None]:
    """A snapshot that keeps `sole_use` out: tables that a restore made anew would look empty."""
    with snapshot():
        if not _is_sqlite():
            run(f"LOCK {MIGRATIONS_TABLE} IN ACCESS SHARE MODE")
        yield


@contextmanager
def sole_use() -> Iterator[None]:
    """One transaction, changes of schema included, during which no other process writes."""
    # SQLite alters tables only with its foreign keys off, which no transaction can switch.
    with connection.constraint_checks_disabled(), writing():
        if not _is_sqlite() and (tables := own_tables()):
            run(f"LOCK {MIGRATIONS_TABLE}")
            _lock_all(tables)
        yield


def _lock_all(tables: list[str]) -> None:
    # A request may hold one table and want another. Letting go before PostgreSQL looks for a
    # deadlock, which it does after a second, lets that request finish.
    for attempts_left in reversed(range(LOCK_ATTEMPTS)):
        try:
            with transaction.atomic():
                run("SET LOCAL statement_timeout = '500ms'")
                run(f"LOCK {quoted(tables)}")
                run("SET LOCAL statement_timeout = DEFAULT")
            return
        except OperationalError:
            if not attempts_left:
                raise


def _is_sqlite() -> bool:
    return connection.vendor == "sqlite"
