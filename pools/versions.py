"""Whether the database's tables are this version's."""

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MigrationKey = tuple[str, str]


def known_migrations() -> frozenset[MigrationKey]:
    return frozenset(MigrationLoader(None).graph.nodes)


def applied_migrations() -> frozenset[MigrationKey]:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def refuse_newer_database() -> None:
    if applied_migrations() - known_migrations():
        raise CommandError(
            "The database is from a newer version of clubrating: upgrade, or restore a backup "
            "that this version made."
        )


def is_behind() -> bool:
    refuse_newer_database()
    return applied_migrations() != known_migrations()
