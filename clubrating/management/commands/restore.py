from pathlib import Path
from typing import Any

from clubrating.backups.archive import BackupError
from clubrating.backups.commands import BackupCommand
from clubrating.backups.restoring import restore


class Command(BackupCommand):
    help = "Replace the whole club by a backup, after saving what it replaces."

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise BackupError(f"There is no file {file}.")
        made, replaced = restore(file)
        self.stdout.write(
            f"Restored the backup of {made:%Y-%m-%d %H:%M} UTC. Everyone is signed out."
        )
        if replaced:
            self.stdout.write(f"What it replaced is saved as {replaced}")
