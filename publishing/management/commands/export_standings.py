from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from players.viewer import Viewer
from pools.commands import ClubCommand, find_pool
from pools.models import Pool
from publishing.competitions import standings_table
from publishing.downloads.output import add_output_argument, output_table
from tournaments.format import chart_of
from tournaments.models import Tournament


class Command(ClubCommand):
    help = "Write a tournament's standings as CSV, best first, with real names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "--tournament",
            type=int,
            metavar="ID",
            help="the number in its address (default: the tournament added last)",
        )
        add_output_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = find_tournament(find_pool(options["slug"]), options["tournament"])
        output_table(
            standings_table(chart_of(tournament), Viewer.operator()), options["output"], self.stdout
        )


def find_tournament(pool: Pool, wanted: int | None) -> Tournament:
    tournaments = pool.tournaments.competitions().order_by("pk")
    found = tournaments.last() if wanted is None else pool.tournaments.filter(pk=wanted).first()
    if found:
        return found
    if not tournaments:
        raise CommandError(f"The pool {pool.slug!r} has no tournament.")
    known = ", ".join(f"{tournament.pk} ({tournament})" for tournament in tournaments)
    raise CommandError(f"The pool {pool.slug!r} has no tournament {wanted}. There are: {known}.")
