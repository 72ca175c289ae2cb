"""What `backup`, `restore` and `migrate` have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from .archive import BackupError


class BackupCommand(BaseCommand):
    """Unlike a ClubCommand, it runs on a database that is empty or from another release."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def execute(self, *args: Any, **options: Any) -> str | None:
        with failing_in_one_line():
            return super().execute(*args, **options)


@contextmanager
def failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except (BackupError, DatabaseError, OSError) as error:
        cause = str(error).partition("\n")[0].removesuffix(".")
        if isinstance(error, DatabaseError):
            # Or "file is not a database" would seem to be about the backup.
            cause = f"The site's own database gave an error: {cause}"
        raise CommandError(f"{cause}. Nothing was changed.") from error
