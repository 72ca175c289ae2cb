from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.exporting.contents import Contents
from games.exporting.csv_files import csv_text
from games.exporting.output import write_text
from games.exporting.pgn import pgn_text
from games.exporting.tables import PLAIN_RESULTS, games_table
from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool
from pools.models import Club


class Command(ClubCommand):
    help = "Write a pool's games and adjustments, in order, with real names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--format", choices=["csv", "pgn"], default="csv")
        parser.add_argument("--output", type=Path, help="a file (default: standard output)")

    def handle(self, *args: Any, **options: Any) -> None:
        contents = Contents(find_pool(options["slug"]), Viewer.operator())
        path = options["output"] and Path(options["output"])
        if options["format"] == "pgn":
            pieces = pgn_text(contents, Club.current().name)
        else:
            pieces = csv_text(games_table(contents, PLAIN_RESULTS), marked=bool(path))
        write_text(pieces, path, self.stdout)
