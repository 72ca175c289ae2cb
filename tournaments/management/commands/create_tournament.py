from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.http import QueryDict
from django.utils import timezone

from pools.commands import ClubCommand, add_set_argument, changes_from, find_pool
from tournaments import lifecycle
from tournaments.forms.settings import TournamentForm
from tournaments.models import FORMATS, Tournament, formats_with


class Command(ClubCommand):
    help = "Create a competition in a pool, and print its id."

    def add_arguments(self, parser: CommandParser) -> None:
        self.kinds = {FORMATS[key].public_key(): key for key in formats_with("is_competition")}
        parser.add_argument("slug", help="the pool")
        parser.add_argument("name")
        parser.add_argument("--format", required=True, choices=self.kinds)
        add_set_argument(parser, "format")

    def handle(self, *args: Any, slug: str, name: str, changes: list[str], **options: Any) -> None:
        pool, given = find_pool(slug), changes_from(changes)
        data = QueryDict(mutable=True)
        data.update({"starts_on": str(timezone.localdate()), **given})
        data.update({"name": name, "kind": self.kinds[options["format"]]})
        form = TournamentForm(data, Tournament(pool=pool))
        known = [
            field.name for field in form.visible_fields() if field.name not in ("name", "kind")
        ]
        if unknown := given.keys() - known:
            raise CommandError(
                f"There is no setting {min(unknown)!r}. There are: {', '.join(known)}."
            )
        for field, problems in form.errors.items():
            raise CommandError(f"{field}: {problems[0]}")
        self.stdout.write(str(lifecycle.create(Tournament(pool=pool, **form.cleaned_data)).pk))
