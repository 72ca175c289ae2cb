from typing import Any

from games.importing.choices import Choices
from games.importing.commands import ImportCommand
from games.importing.models import Kind


class Command(ImportCommand):
    help = (
        "Add or update a pool's players from a table with the column name, and optionally rating, "
        "games, peak, floor, deviation, volatility, birth year, private, FIDE id and id."
    )
    kind = Kind.PLAYERS

    def handle(self, *args: Any, **given: Any) -> None:
        self.run(given["slug"], given["file"], Choices())
