"""Settings that cannot work. `clubrating check` lists them, and no command runs with one."""

from collections.abc import Iterator
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.db import connection

from .data_folder import is_on_network

TAG = "settings"
SHORTEST_SECRET = 20


@checks.register(TAG)
def bad_settings(**kwargs: Any) -> list[checks.Error]:
    return [checks.Error(fault, hint, id=f"clubrating.{name}") for name, fault, hint in _faults()]


def _faults() -> Iterator[tuple[str, str, str]]:
    url = urlsplit(settings.PUBLIC_URL)
    if settings.PUBLIC_URL and (
        url.scheme not in ("http", "https") or not url.hostname or url.path
    ):
        yield (
            "url",
            "CLUBRATING_URL must look like https://ratings.example.org",
            "Give the address that visitors type, with nothing after the host and port.",
        )
    # Everyone would seem to come from the proxy, and share one count of wrong passwords.
    if settings.PUBLIC_URL and not _names_one_machine(settings.TRUSTED_PROXY):
        yield (
            "proxy",
            "CLUBRATING_PROXY must be one IP address, such as 127.0.0.1",
            "Give the address from which the proxy connects, not its name or a range.",
        )
    # Nothing limits guesses at it.
    if 0 < len(settings.SETUP_SECRET) < SHORTEST_SECRET:
        yield (
            "secret",
            f"CLUBRATING_SETUP_SECRET must have at least {SHORTEST_SECRET} characters",
            "Five unrelated words will do.",
        )
    if connection.vendor not in ("sqlite", "postgresql"):
        yield (
            "database",
            "DATABASE_URL must look like postgres://user:password@host/name",
            "Leave it out to use SQLite.",
        )
    # Those who use a write-ahead log must share memory, which two computers cannot.
    if connection.vendor == "sqlite" and is_on_network(settings.DATA_DIR):
        yield (
            "network",
            f"The data folder {settings.DATA_DIR} is on the network, where SQLite can lose data",
            "Move it to this computer's own disk, and set CLUBRATING_DATA_DIR to its new place.",
        )


def _names_one_machine(proxy: str) -> bool:
    try:
        return proxy in ("*", "localhost") or ip_address(proxy) is not None
    except ValueError:
        return False
