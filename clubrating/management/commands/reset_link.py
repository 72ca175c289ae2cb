from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser

from clubrating.models import Link
from pools.commands import ClubCommand


class Command(ClubCommand):
    help = "Print a one-time link with which someone chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        accounts = User.objects.filter(is_active=True)
        user = accounts.filter(username=username).first()
        if user is None:
            admins = accounts.filter(is_superuser=True).values_list("username", flat=True)
            raise CommandError(
                f"No open account {username!r}. Admins: {', '.join(admins) or 'none'}."
            )
        link = Link.issue(Link.Purpose.RESET, user=user)
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + link.path)
