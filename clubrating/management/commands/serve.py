import gc
import os
import socket
import sys
from typing import Any

import segno
import waitress
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection, connections
from django.urls import resolve

from clubrating.backups.archive import BackupError
from clubrating.backups.schema import upgrade
from clubrating.demo import create_demo
from clubrating.models import Link
from clubrating.serving import desktop, network
from clubrating.serving.chores import chores
from clubrating.serving.lanes import Lanes
from games.reading import limits
from pools.commands import ClubCommand
from pools.sharing import is_local

# Each with the address at which this machine then finds itself.
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(ClubCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on the network"
        )
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
        parser.add_argument("--demo", action="store_true", help="add a made-up club")
        parser.add_argument("--no-browser", action="store_true", help="do not open the site")

    def prepare_database(self) -> None:
        try:
            upgrade()
        except BackupError as error:
            raise CommandError(str(error).partition("\n")[0]) from error

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        hosts = network.own_addresses() if host in EVERY_ADDRESS else [_in_url(host)]
        if host in EVERY_ADDRESS:
            name = socket.gethostname()
            settings.ALLOWED_HOSTS += [name, f"{name}.local", _in_url(host)]
        settings.ALLOWED_HOSTS += hosts
        addresses = [f"http://{name}:{port}" for name in hosts]
        settings.NETWORK_URL = addresses[0]
        server = _create_server(host, port)
        if demo:
            create_demo()
        # Imports every page, so that looking for cycles can then pass over all that is loaded.
        resolve("/")
        gc.freeze()
        # After each query, an entry may wait this long for a busy thread to let go.
        sys.setswitchinterval(0.001)
        site = settings.PUBLIC_URL or f"http://{_in_url(EVERY_ADDRESS.get(host, host))}:{port}"
        with chores():
            self._announce(site, addresses if host in EVERY_ADDRESS else [])
            set_up = self._offer_set_up(site)
            self.stdout.write("\nPress Ctrl+C to stop.")
            self.stdout.flush()
            if not (options["no_browser"] or settings.PUBLIC_URL):
                desktop.show(set_up if set_up and not demo else f"{site}/")
            connections.close_all()
            server.run()

    def _announce(self, site: str, for_phones: list[str]) -> None:
        write = self.stdout.write
        write(f"clubrating is running at {site}/")
        if for_phones and not settings.PUBLIC_URL:
            write("Phones on the same network can read it at:")
            for address in for_phones:
                if not is_local(address):
                    write(f"  {address}/")
            segno.make(for_phones[0] + "/", micro=False).terminal(compact=True)
            write("Passwords work on this computer alone.")
            write('To let a phone in, show it a code from "Kiosk and TV".')
        write(f"Its database is {connection.display_name}: {connection.settings_dict['NAME']}")
        write(f"Its data folder is {settings.DATA_DIR}")

    def _offer_set_up(self, site: str) -> str | None:
        """Returns the link, if there is one."""
        if User.objects.filter(is_superuser=True).exists():
            return None
        if settings.SETUP_SECRET:
            # An earlier start may have left one in a log.
            Link.objects.filter(purpose=Link.Purpose.SET_UP).delete()
            self.stdout.write(f"\nTo set up your club, open {site}/ and give the set-up secret.")
            return None
        link = site + Link.issue(Link.Purpose.SET_UP).path
        self.stdout.write(f"\nTo set up your club, open this link. It works once:\n\n  {link}")
        return link


def _create_server(host: str, port: int) -> Any:
    try:
        listeners = network.listen(host, port)
    except (OSError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Try another --port or --host."
        ) from error
    return waitress.create_server(
        get_wsgi_application(),
        sockets=listeners,
        _dispatcher=Lanes(),
        connection_limit=500,
        # select() fails past 1,024 open files, and a connection can take three.
        asyncore_use_poll=True,
        # Refused by its header, before any of it is written to disk.
        max_request_body_size=limits.MAX_BYTES + limits.MEGABYTE,
        recv_bytes=256_000,
        # What a slow reader has yet to fetch waits in a file, and holds no thread.
        outbuf_high_watermark=1000 * limits.MEGABYTE,
        ident="clubrating",
        # With an https address, whatever reaches us has come through the proxy that holds the
        # certificate.
        url_scheme="https" if settings.HTTPS else "http",
        **(_behind_proxy(listeners) if settings.PUBLIC_URL else {}),
    )


def _behind_proxy(listeners: list[socket.socket]) -> dict[str, object]:
    proxy = network.trusted_proxy(settings.TRUSTED_PROXY, listeners)
    return {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}}


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
