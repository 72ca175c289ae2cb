from argparse import ArgumentParser
from typing import Any

from games.importing.choices import Choices
from games.importing.commands import ImportCommand
from games.importing.models import Kind


class Command(ImportCommand):
    help = (
        "Add or update a pool's players from a table with the column name, and optionally rating, "
        "games, peak, floor, deviation, volatility, birth year, private, FIDE id, "
        "federation id and id."
    )
    kind = Kind.PLAYERS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--provisional",
            action="store_true",
            help="a rating without its number of games is provisional (default: established)",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        choices = Choices(self.options(given), provisional=given["provisional"])
        self.run(given["slug"], given["file"], choices)
