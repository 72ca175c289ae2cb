from argparse import ArgumentParser
from typing import Any

from games.importing.choices import ANSWERS, Choices
from games.importing.commands import ImportCommand
from games.importing.models import Kind
from games.reading.dates import DateOrder
from games.reading.records import NilNil, NoResult
from games.repeats import Decision
from pools.commands import iso_date


class Command(ImportCommand):
    help = "Add the games in a CSV, text, xlsx, xls, ods, PGN or TRF file to a pool."
    kind = Kind.GAMES
    remedy = "Mend the file, or leave such rows out with --skip-bad-rows."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--tournament", type=int, metavar="ID", help="a competition that the games count in"
        )
        parser.add_argument("--date", type=iso_date, help="for rows that have none: 2025-03-31")
        parser.add_argument(
            "--date-order",
            choices=[*map(str, DateOrder)],
            help="whether 03/04 starts with day or month",
        )
        parser.add_argument("--year", type=int, help="of the earliest date, if none has a year")
        parser.add_argument(
            "--no-result", choices=[*map(str, NoResult)], help="what two names alone mean"
        )
        parser.add_argument("--nil-nil", choices=[*map(str, NilNil)], help="what 0-0 means")
        parser.add_argument(
            "--known-games",
            choices=[*map(str, Decision)],
            help="for every row that may be in the pool already: keep the pool's game, "
            "correct it, or add another",
        )
        parser.add_argument(
            "--skip-bad-rows", action="store_true", help="list unreadable rows and import the rest"
        )
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")

    def handle(self, *args: Any, **given: Any) -> None:
        given["first_year"] = given["year"]
        answers = {key: parse(given[key]) for key, parse in ANSWERS.items() if given[key]}
        choices = Choices(
            self.options(given, default_date=given["date"], **answers),
            skip_bad_rows=given["skip_bad_rows"],
            known_games=given["known_games"] or "",
            tournament=given["tournament"],
        )
        self.run(given["slug"], given["file"], choices, given["dry_run"])
