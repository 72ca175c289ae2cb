from argparse import ArgumentParser
from typing import Any

from games.importing.choices import Choices
from games.importing.commands import ImportCommand
from games.importing.models import Kind
from games.reading.dates import DateOrder
from games.reading.records import Options
from pools.commands import iso_date


class Command(ImportCommand):
    help = "Add the games in a CSV, text, xlsx, xls, ods, PGN or TRF file to a pool."
    kind = Kind.GAMES
    remedy = "Mend the file, or leave such rows out with --skip-bad-rows."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--date", type=iso_date, help="for rows that have none: 2025-03-31")
        parser.add_argument(
            "--date-order", choices=["dmy", "mdy"], help="whether 03/04 starts with day or month"
        )
        parser.add_argument(
            "--skip-bad-rows", action="store_true", help="list unreadable rows and import the rest"
        )
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")

    def handle(self, *args: Any, **given: Any) -> None:
        order = DateOrder(given["date_order"]) if given["date_order"] else None
        choices = Choices(
            Options(date_order=order, default_date=given["date"]),
            skip_bad_rows=given["skip_bad_rows"],
        )
        self.run(given["slug"], given["file"], choices, given["dry_run"])
