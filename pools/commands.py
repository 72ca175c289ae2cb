"""What the operator's commands have in common."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from .dates import plausible
from .models import Club, Pool
from .versions import is_behind


class ClubCommand(BaseCommand):
    """Runs by the club's clock, and fails with one clear line."""

    # The checks import every page, which takes longer than most commands do.
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare_database()
            with timezone.override(Club.current().time_zone):
                return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except (DatabaseError, OSError) as error:
            raise CommandError(str(error).partition("\n")[0]) from error

    def prepare_database(self) -> None:
        if is_behind():
            raise CommandError(
                "The database is not set up for this version: run the migrate command first."
            )


def find_pool(slug: str) -> Pool:
    if pool := Pool.objects.filter(slug=slug).first():
        return pool
    known = ", ".join(Pool.objects.values_list("slug", flat=True))
    hint = f"There are: {known}." if known else "Make one with create_pool."
    raise CommandError(f"There is no pool {slug!r}. {hint}")


def add_set_argument(parser: ArgumentParser, owner: str) -> None:
    advice = f"change one of the {owner}'s settings; may be repeated"
    parser.add_argument(
        "--set", action="append", default=[], dest="changes", metavar="KEY=VALUE", help=advice
    )


def changes_from(given: list[str]) -> dict[str, str]:
    if malformed := [change for change in given if "=" not in change]:
        raise CommandError(f"--set takes KEY=VALUE, not {malformed[0]!r}.")
    return dict(change.split("=", 1) for change in given)


def iso_date(text: str) -> date:
    """An argument's type."""
    try:
        day = date.fromisoformat(text)
        plausible(day)
    except (ValueError, ValidationError):
        raise ArgumentTypeError(f"{text!r} is not a date such as 2025-03-31") from None
    return day
