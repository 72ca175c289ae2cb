from typing import Any

from django.core.management.base import CommandError

from games import ledger
from pools.commands import ClubCommand
from pools.models import Pool


class Command(ClubCommand):
    help = "Compare every pool's stored ratings with a fresh replay of its games."

    def handle(self, *args: Any, **options: Any) -> None:
        wrong = {pool.slug: rows for pool in Pool.objects.all() if (rows := ledger.verify(pool))}
        if wrong:
            where = ", ".join(f"{slug} ({rows} rows)" for slug, rows in wrong.items())
            raise CommandError(f"Stored ratings differ in {where}. Run rebuild_ratings.")
        self.stdout.write("Every stored rating matches a fresh replay.")
