from argparse import ArgumentParser
from typing import Any

from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool, iso_date
from publishing.downloads.contents import Contents
from publishing.downloads.output import add_output_argument, output_table
from publishing.downloads.tables import ratings_table


class Command(ClubCommand):
    help = "Write everyone in a pool as CSV, best first, with real names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--as-of", type=iso_date, help="the end of this day (default: today)")
        add_output_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        contents = Contents(find_pool(options["slug"]), Viewer.operator())
        table = ratings_table(contents, options["as_of"])
        output_table(table, options["output"], self.stdout)
