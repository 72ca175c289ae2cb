from pathlib import Path
from typing import Any

from clubrating.backups import archive
from clubrating.backups.archive import BackupError
from clubrating.backups.commands import BackupCommand
from clubrating.backups.saving import save_backup
from pools.versions import applied_migrations


class Command(BackupCommand):
    help = "Save the whole club in one file. The site can be running."

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not applied_migrations():
            raise BackupError("The database is not set up yet, so there is nothing to back up.")
        if not file.parent.is_dir():
            raise BackupError(f"There is no folder {file.parent}.")
        if file.exists() and not _may_replace(file):
            raise BackupError(f"{file} exists and is not a backup: give another file name.")
        save_backup(file.resolve())
        self.stdout.write(f"Saved {file} ({file.stat().st_size:,} bytes).")


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not file.read(1) or archive.is_backup(file)
