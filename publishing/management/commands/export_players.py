from argparse import ArgumentParser
from typing import Any

from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool
from publishing.downloads.contents import Contents
from publishing.downloads.output import add_output_argument, output_table
from publishing.downloads.tables import roster_table


class Command(ClubCommand):
    help = "Write a pool's players and their opening values as CSV, which import_players reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        add_output_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        contents = Contents(find_pool(options["slug"]), Viewer.operator())
        output_table(roster_table(contents), options["output"], self.stdout)
