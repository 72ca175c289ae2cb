"""Putting a backup in the place of everything in the database."""

from base64 import b64decode
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import connection, models

from games import bulk, ledger
from pools.models import Pool
from pools.versions import known_migrations

from . import archive, database, folder, schema
from .archive import BackupError

# Both databases take these as the file has them.
AS_WRITTEN = (
    *(models.IntegerField, models.FloatField, models.BooleanField),
    *(models.CharField, models.TextField, models.JSONField, models.UUIDField),
)


def restore(path: Path) -> tuple[datetime, Path | None]:
    """Rebuild the tables as the backup's release had them, fill them, and migrate from there.

    Returns when it was made, and the copy of what it replaced unless the database was empty.
    """
    with path.open("rb") as file:
        header = archive.check(file)
        if header.migrations - known_migrations():
            raise archive.NewerBackup
        with database.sole_use():
            # Inside the lock, so that every game ever acknowledged is in this copy.
            replaced = folder.safeguard(folder.Occasion.RESTORE)
            database.drop_tables()
            _load(archive.read(file), schema.apply(header.migrations))
            connection.check_constraints()
            schema.bring_up_to_date()
            for pool in Pool.objects.all():
                ledger.rebuild(pool)
    return header.made, replaced


def _load(parts: Iterable[archive.TableHeader | archive.Batch], apps: Apps) -> None:
    by_table = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    tables = []
    for part in parts:
        if isinstance(part, archive.TableHeader):
            tables.append(part)
            insert = _inserter(part, by_table.get(part.name))
            # A migration may have put rows there, which the backup has too.
            database.run(f"DELETE FROM {database.quoted([part.name])}")
        else:
            insert(part)
    for table in tables:
        if isinstance(by_table[table.name]._meta.pk, models.AutoField):
            database.continue_ids_after(table.name, table.last_id or 0)


def _inserter(
    table: archive.TableHeader, model: type[models.Model] | None
) -> Callable[[archive.Batch], None]:
    fields = {field.column: field for field in model._meta.local_fields} if model else {}
    if model is None or set(fields) != set(table.columns):
        raise BackupError(f"The backup's table {table.name} is not one that this version knows.")
    stored = [fields[column] for column in table.columns]
    stored = [
        field.target_field if isinstance(field, models.ForeignKey) else field for field in stored
    ]
    converted = [
        (at, field) for at, field in enumerate(stored) if not isinstance(field, AS_WRITTEN)
    ]

    def insert(rows: archive.Batch) -> None:
        for at, field in converted:
            # A club's dates repeat, so each is worked out once.
            values = {value: _for_database(field, value) for value in {row[at] for row in rows}}
            for row in rows:
                row[at] = values[row[at]]
        bulk.insert(model, table.columns, rows)

    return insert


def _for_database(field: models.Field, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(field, models.BinaryField):
        return b64decode(value)
    if isinstance(field, models.DurationField):
        value = timedelta(microseconds=value)
    return field.get_db_prep_save(field.to_python(value), connection)
