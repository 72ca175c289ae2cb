from typing import Any

from games import ledger
from pools.commands import ClubCommand
from pools.models import Pool


class Command(ClubCommand):
    help = "Replace every pool's stored ratings by a fresh replay of its games."

    def handle(self, *args: Any, **options: Any) -> None:
        for pool in Pool.objects.all():
            self.stdout.write(f"{pool.slug}: replayed; {ledger.rebuild(pool)} rows were mended.")
