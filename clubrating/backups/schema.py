"""Moving the database from one release's tables to another's."""

from collections.abc import Collection

from django.apps.registry import Apps
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from pools.versions import MigrationKey, is_behind, known_migrations

from . import database, folder


def apply(wanted: Collection[MigrationKey]) -> Apps:
    """Apply those of these migrations that are missing. Returns the models as they then are."""
    executor = MigrationExecutor(connection, after_each)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in wanted]
    return executor.migrate([], plan).apps


def bring_up_to_date() -> None:
    apply(known_migrations())
    # With nothing left to apply, this adds the permissions that go with new models.
    call_command(migrate.Command(), interactive=False, verbosity=0)


def upgrade() -> None:
    """Back up an existing database and migrate it, wholly or not at all."""
    if not is_behind():
        return
    with database.sole_use():
        # Another server may have done it while this one waited.
        if is_behind():
            back_up_first()
            bring_up_to_date()


def back_up_first() -> None:
    folder.safeguard(folder.Occasion.UPGRADE)
    folder.thin_out()


def after_each(action: str, *details: object) -> None:
    # PostgreSQL will not alter a table while checks on its changed rows are still to be made.
    if action.endswith("apply_success") and connection.vendor == "postgresql":
        connection.check_constraints()
