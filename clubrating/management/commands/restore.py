from pathlib import Path
from typing import Any

from clubrating.backups.archive import BackupError
from clubrating.backups.commands import BackupCommand
from clubrating.backups.restoring import restore


class Command(BackupCommand):
    help = (
        "Replace the whole club by a backup, after saving what it replaces. Later anonymizations "
        "and Private marks are kept, room and parent links end, and chat and publishing pause."
    )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise BackupError(f"There is no file {file}.")
        restored = restore(file)
        self.stdout.write(
            f"Restored the backup of {restored.made:%Y-%m-%d %H:%M} UTC. Everyone is signed out, "
            "and invitations, kiosks and TVs need new links."
        )
        for sentence in restored.said:
            self.stdout.write(sentence)
        if restored.replaced:
            self.stdout.write(f"What it replaced is saved as {restored.replaced}")
