from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser

from pools.commands import ClubCommand, add_set_argument, changes_from
from pools.kinds import DEFAULT_KIND, KINDS
from pools.models import Pool
from pools.rules import create_pool
from pools.systems import PRESETS
from pools.systems.settings import SettingError


class Command(ClubCommand):
    help = "Create a rating pool."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="its name in web addresses, such as blitz")
        parser.add_argument("--name", help="its name on pages (default: from the slug)")
        parser.add_argument("--kind", default=DEFAULT_KIND, help=", ".join(KINDS))
        parser.add_argument("--preset", help=f"{', '.join(PRESETS)} (default: the kind's)")
        add_set_argument(parser, "preset")

    def handle(
        self,
        *args: Any,
        slug: str,
        name: str,
        preset: str | None,
        changes: list[str],
        **options: Any,
    ) -> None:
        if (kind := KINDS.get(options["kind"])) is None:
            known = ", ".join(KINDS)
            raise CommandError(f"There is no kind {options['kind']!r}. There are: {known}.")
        preset = kind.preset if preset is None else preset
        if preset not in PRESETS:
            raise CommandError(f"There is no preset {preset!r}. There are: {', '.join(PRESETS)}.")
        if Pool.objects.filter(slug=slug).exists():
            raise CommandError(f"There is already a pool {slug!r}.")
        pool = kind.new_pool(slug=slug, name=name or slug.replace("-", " ").capitalize())
        try:
            system = PRESETS[preset].from_settings(changes_from(changes))
            pool.full_clean()
        except SettingError as error:
            raise CommandError(error) from error
        except ValidationError as error:
            field, problems = next(iter(error.message_dict.items()))
            raise CommandError(f"{field}: {problems[0]}") from error
        create_pool(pool, system)
        self.stdout.write(f"Created {pool.name} at {pool.get_absolute_url()}")
