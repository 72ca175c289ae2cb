"""Putting a backup in the place of everything in the database."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO, Any

from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, models
from django.utils.translation import gettext as _

from games import bulk, changelog, ledger
from members.parent_links import end_all_parent_links
from pools.models import Pool
from pools.versions import applied_migrations, known_migrations
from publishing.chat import outbox, service
from publishing.chat.models import Chat
from publishing.static_copy.models import Publication, pause_publishing

from . import archive, database, folder, schema, wishes
from .archive import BackupError

# Both databases take these as the file has them.
AS_WRITTEN = (
    *(models.IntegerField, models.FloatField, models.BooleanField),
    *(models.CharField, models.TextField, models.JSONField, models.UUIDField),
)


@dataclass(frozen=True)
class Restored:
    made: datetime
    # The copy of what it replaced, unless the database was empty.
    replaced: Path | None
    # What it did besides, in sentences.
    said: list[str]


def restore(path: Path, within: AbstractContextManager[object] | None = None) -> Restored:
    """Rebuild the tables as the backup's release had them, fill them, and migrate from there.

    `within` is entered once the lock is held, and left before the restore is committed.
    """
    with path.open("rb") as file:
        header = archive.check(file)
        # Whoever is restoring may have no account afterwards.
        with database.sole_use(), within or nullcontext(), changelog.acting_as(None):
            # Inside the lock, so that every game ever acknowledged is in this copy.
            replaced = folder.safeguard(folder.Occasion.RESTORE)
            publication = _present_publication()
            database.drop_tables()
            _fill(file, schema.apply(header.migrations))
            schema.bring_up_to_date()
            for pool in Pool.objects.all():
                ledger.rebuild(pool)
            said = [*wishes.keep(path, replaced), *_cut_off_the_outside(publication)]
    return Restored(header.made, replaced, said)


def _present_publication() -> Publication | None:
    """It goes with this computer's password, and tells what is out there now."""
    return Publication.objects.first() if applied_migrations() == known_migrations() else None


def _cut_off_the_outside(publication: Publication | None) -> Iterator[str]:
    """The backup may have a slip that was revoked since, and nobody has yet seen what it shows."""
    if end_all_parent_links():
        yield _("Parents' links have ended. Print new slips.")
    if service.stored_address() or Chat.objects.exists():
        outbox.pause()
        yield _("The group chat is paused until an admin resumes it.")
    if publication:
        publication.save()
    pause_publishing()
    if Publication.objects.exists():
        yield _("Publishing is paused until an admin resumes it.")


def _fill(file: IO[bytes], apps: Apps) -> None:
    try:
        _load(archive.read(file), apps)
        connection.check_constraints()
    except (*archive.MALFORMED, DataError, IntegrityError, ValidationError) as error:
        raise archive.DamagedBackup from error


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
        raise BackupError(
            _("The backup's table %s is not one that this version knows.") % table.name
        )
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
