"""The `clubrating` command, which is also manage.py."""

import gc
import os
import sys
from contextlib import suppress
from io import TextIOWrapper

from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, ManagementUtility
from django.db import DatabaseError

from pools.versions import refuse_newer_database

from .checks import TAG

VERSION = "0.1.0"
# Restoring is the way back from a newer version. The other leaves the database alone.
FOR_ANY_DATABASE = ("restore", "makemigrations")


class Commands(ManagementUtility):
    """Django's own commands as well as ours."""

    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        if self.argv[1] in ("help", "check") or "--help" in self.argv:
            return command
        for fault in checks.run_checks(tags=[TAG]):
            raise CommandError(f"{fault.msg}. {fault.hint}")
        if self.argv[1] not in FOR_ANY_DATABASE:
            # A database that cannot be read is for the command to report.
            with suppress(DatabaseError):
                refuse_newer_database()
        return command


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubrating.settings")
    # A replay makes a million tuples and no cycles. At the default of 700, looking for cycles
    # takes a tenth of its time.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows would write a file or a pipe in a code page that lacks most of the world's names.
        sys.stdout.reconfigure(encoding="utf-8")
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would give its own.
        print(VERSION)
        return
    try:
        Commands().execute()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(str(error))
