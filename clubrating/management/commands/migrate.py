from typing import Any

from django.core.management.commands import migrate

from clubrating.backups import database, schema
from clubrating.backups.commands import failing_in_one_line
from pools.versions import is_behind


class Command(migrate.Command):
    help = "Back up the database and bring it up to date, wholly or not at all."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        with failing_in_one_line(), database.sole_use():
            # Given an app, it may be going back.
            if (is_behind() or options["app_label"]) and not only_looking:
                schema.back_up_first()
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        schema.after_each(action)
        super().migration_progress_callback(action, *args, **kwargs)
