import socket
from contextlib import suppress
from typing import Any

import ifaddr
import segno
import waitress
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection, connections

from clubrating.backups.archive import BackupError
from clubrating.backups.daily import daily_backups
from clubrating.backups.schema import upgrade
from clubrating.demo import create_demo
from clubrating.models import Link
from games.reading import limits
from pools.commands import ClubCommand

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(ClubCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on the network"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="add a made-up club")

    def prepare_database(self) -> None:
        try:
            upgrade()
        except BackupError as error:
            raise CommandError(str(error).partition("\n")[0]) from error

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        hosts = _network_addresses() if host in EVERY_ADDRESS else [_in_url(host)]
        if host in EVERY_ADDRESS:
            name = socket.gethostname()
            settings.ALLOWED_HOSTS += [name, f"{name}.local", _in_url(host)]
        settings.ALLOWED_HOSTS += hosts
        server = _listen(host, port)
        if demo:
            create_demo()
        self._announce([f"http://{name}:{port}" for name in hosts], shared=host in EVERY_ADDRESS)
        connections.close_all()
        with daily_backups(), suppress(KeyboardInterrupt):
            server.run()

    def _announce(self, addresses: list[str], shared: bool) -> None:
        address = settings.PUBLIC_URL or addresses[0]
        say = self.stdout.write
        say(f"clubrating is running at {address}/")
        if shared and not settings.PUBLIC_URL:
            for other in addresses[1:]:
                say(f"  and at {other}/")
            say("Phones on the same network can scan this:")
            segno.make(address + "/", micro=False).terminal(compact=True)
        say(f"Its database is {connection.display_name}: {connection.settings_dict['NAME']}")
        say(f"Its data folder is {settings.DATA_DIR}")
        if not User.objects.filter(is_superuser=True).exists():
            link = Link.issue(Link.Purpose.SET_UP)
            say(
                f"\nTo set up your club, open this link. It works once:\n\n  {address}{link.path}\n"
            )
        say("\nPress Ctrl+C to stop.")
        self.stdout.flush()


def _listen(host: str, port: int) -> Any:
    behind_proxy = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }
    try:
        if not 0 < port < 65536:
            raise ValueError("a port is a number from 1 to 65535")
        return waitress.create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            connection_limit=500,
            # select() fails past 1,024 open files, and a connection can take three.
            asyncore_use_poll=True,
            # Refused by its header, before any of it is written to disk.
            max_request_body_size=limits.MAX_BYTES + limits.MEGABYTE,
            ident="clubrating",
            # With an https address, whatever reaches us has come through the proxy that holds
            # the certificate.
            url_scheme="https" if settings.HTTPS else "http",
            **(behind_proxy if settings.PUBLIC_URL else {}),
        )
    except (OSError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Try another --port or --host."
        ) from error


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _network_addresses() -> list[str]:
    """This machine's, those that other devices can reach first."""
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return sorted(found, key=lambda ip: (ip.startswith(("127.", "169.254.")), ip[:4] != "192."))
