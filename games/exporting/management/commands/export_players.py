from argparse import ArgumentParser
from typing import Any

from games.exporting.contents import Contents
from games.exporting.csv_files import csv_text
from games.exporting.output import output_text
from games.exporting.tables import roster_table
from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool


class Command(ClubCommand):
    help = "Print a pool's players and their opening values as CSV, which import_players reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, *args: Any, **options: Any) -> None:
        contents = Contents(find_pool(options["slug"]), Viewer.operator())
        output_text(csv_text(roster_table(contents), marked=False), None, self.stdout)
