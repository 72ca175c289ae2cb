from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool
from pools.models import Club
from publishing.downloads.contents import Contents
from publishing.downloads.output import (
    add_output_argument,
    output_table,
    output_text,
    output_workbook,
)
from publishing.downloads.pgn import pgn_text
from publishing.downloads.tables import PLAIN_RESULTS, SPREADSHEET_RESULTS, games_table


class Command(ClubCommand):
    help = "Write a pool's games and adjustments, in order, with real names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "--format",
            choices=["csv", "pgn", "xlsx"],
            help="default: the ending of --output, or else csv",
        )
        add_output_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        contents = Contents(find_pool(options["slug"]), Viewer.operator())
        path = Path(options["output"]) if options["output"] else None
        match options["format"] or (path and path.suffix.lower().removeprefix(".")):
            case "xlsx":
                output_workbook(contents, path, self.stdout)
            case "pgn":
                output_text(pgn_text(contents, Club.current().name), path, self.stdout)
            case _:
                table = games_table(contents, SPREADSHEET_RESULTS if path else PLAIN_RESULTS)
                output_table(table, path, self.stdout)
