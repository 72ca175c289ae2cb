from argparse import ArgumentParser
from typing import Any

from games.exporting.contents import Contents
from games.exporting.csv_files import csv_text
from games.exporting.output import output_text
from games.exporting.tables import ratings_table
from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool, iso_date


class Command(ClubCommand):
    help = "Print everyone in a pool as CSV, best first, with real names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--as-of", type=iso_date, help="the end of this day (default: today)")

    def handle(self, *args: Any, **options: Any) -> None:
        contents = Contents(find_pool(options["slug"]), Viewer.operator())
        table = ratings_table(contents, options["as_of"])
        output_text(csv_text(table, marked=False), None, self.stdout)
