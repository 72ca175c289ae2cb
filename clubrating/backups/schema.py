"""Moving the database from one release's tables to another's."""

from collections.abc import Collection

from django.apps.registry import Apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from . import database, folder
from .archive import BackupError, MigrationKey


def known_migrations() -> frozenset[MigrationKey]:
    return frozenset(MigrationLoader(None).graph.nodes)


def apply(wanted: Collection[MigrationKey]) -> Apps:
    """Apply those of these migrations that are missing. Returns the models as they then are."""
    executor = MigrationExecutor(connection, _after_each)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in wanted]
    return executor.migrate([], plan).apps


def bring_up_to_date() -> None:
    apply(known_migrations())
    # With nothing left to apply, this adds the permissions that go with new models.
    call_command("migrate", interactive=False, verbosity=0)


def upgrade() -> None:
    """Back up an existing database and migrate it, wholly or not at all."""
    if not _is_behind():
        return
    with database.sole_use():
        # Another server may have done it while this one waited.
        if _is_behind():
            folder.safeguard(folder.Occasion.UPGRADE)
            folder.thin_out()
            bring_up_to_date()


def _is_behind() -> bool:
    known, applied = known_migrations(), database.applied_migrations()
    if applied - known:
        raise BackupError(
            "The database is from a newer version of clubrating: upgrade, or restore a backup "
            "that this version made."
        )
    return applied != known


def _after_each(action: str, *details: object) -> None:
    # PostgreSQL will not alter a table while checks on its changed rows are still to be made.
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
