"""A throwaway installation, driven from outside: by its commands and over HTTP."""

import csv
import gzip
import html
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import (
    HTTPCookieProcessor,
    HTTPRedirectHandler,
    ProxyHandler,
    Request,
    build_opener,
)
from uuid import UUID, uuid4

import psycopg

ROOT = Path(__file__).resolve().parent.parent
POOL = "/pools/bench/"
ADMIN, PASSWORD = "admin", "only for measuring"


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Entry:
    """The entry form, filled in for one game. Sending it again must not save it again."""

    white: str
    black: str
    event: str = ""
    ticket: UUID = field(default_factory=uuid4)


@dataclass
class Server:
    process: subprocess.Popen[str]
    address: str

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024


@dataclass
class Installation:
    folder: Path
    database_url: str = ""
    public_url: str = ""
    servers: list[Server] = field(default_factory=list)

    def start(self, *arguments: object) -> subprocess.Popen[str]:
        settings = {
            "CLUBRATING_DATA_DIR": str(self.folder / "data"),
            "DATABASE_URL": self.database_url,
            "CLUBRATING_URL": self.public_url,
            "DJANGO_SETTINGS_MODULE": "clubrating.settings",
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
        }
        with (self.folder / "errors.log").open("a") as errors:
            return subprocess.Popen(
                [sys.executable, ROOT / "manage.py", *map(str, arguments)],
                env=os.environ | settings,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )

    def run(self, *arguments: object) -> Finished:
        began = time.perf_counter()
        with self.start(*arguments) as process:
            output = process.stdout.read() if process.stdout else ""
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{arguments[0]} failed: {self.errors()[-2000:]}")
        return Finished(output, time.perf_counter() - began, usage.ru_maxrss / 1024)

    def shell(self, code: str) -> str:
        return self.run("shell", "--verbosity=0", "--command", code).output

    def games(self) -> list[dict[str, str]]:
        return list(csv.DictReader(self.run("export_games", "bench").output.splitlines()))

    def errors(self) -> str:
        return (self.folder / "errors.log").read_text()

    def serve(self) -> Server:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        server = Server(self.start("serve", "--port", port), f"http://127.0.0.1:{port}")
        self.servers.append(server)
        if not any("Ctrl+C" in line for line in server.process.stdout or ()):
            raise RuntimeError(f"The server did not start: {self.errors()[-2000:]}")
        return server


@contextmanager
def installation(postgres: str = "", within: Path | None = None) -> Iterator[Installation]:
    """With the pool `bench` and an admin: on SQLite, or in a new database of that server."""
    with tempfile.TemporaryDirectory(dir=within) as folder, _database(postgres) as url:
        site = Installation(Path(folder), url)
        try:
            site.run("migrate")
            site.run("create_pool", "bench")
            site.run(
                "createsuperuser", "--noinput", "--username", ADMIN, "--email", "a@example.org"
            )
            yield site
        finally:
            for server in site.servers:
                if server.process.returncode is None:
                    server.kill()


@contextmanager
def _database(postgres: str) -> Iterator[str]:
    if not postgres:
        yield ""
        return
    name = f"clubrating_{uuid4().hex}"
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(postgres)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Browser:
    """Follows redirects, keeps cookies, and raises HTTPError on any error page."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.cookies = HTTPCookieProcessor()
        self.opener = build_opener(ProxyHandler({}), self.cookies)

    def fetch(self, path: str, form: dict[str, object] | None = None) -> bytes:
        """The body as it was sent, which is compressed."""
        data = None
        if form is not None:
            token = next(c.value for c in self.cookies.cookiejar if c.name == "csrftoken")
            data = urlencode({**form, "csrfmiddlewaretoken": token}, doseq=True).encode()
        request = Request(self.server.address + path, data, {"Accept-Encoding": "gzip"})
        with self.opener.open(request, timeout=300) as response:
            return response.read()

    def send(self, path: str, form: dict[str, object]) -> None:
        """A form that must act, without the page that it leads to."""
        redirects = next(h for h in self.opener.handlers if isinstance(h, HTTPRedirectHandler))  # type: ignore[attr-defined]
        with patch.object(redirects, "redirect_request", return_value=None):
            try:
                self.fetch(path, form)
            except HTTPError as answer:
                if answer.code == 302:
                    return
        raise RuntimeError(f"{path} did not take the form")

    def page(self, path: str, form: dict[str, object] | None = None) -> str:
        return gzip.decompress(self.fetch(path, form)).decode()

    def sign_in(self) -> "Browser":
        self.fetch("/sign-in/")
        self.fetch("/sign-in/?next=/about/", {"username": ADMIN, "password": PASSWORD})
        return self

    def enter(self, entry: Entry) -> int:
        """Enter a game of today's; returns its id once the site has said that it is saved."""
        row = {"form-0-white": entry.white, "form-0-black": entry.black, "form-0-result": "1-0"}
        night = {"date": datetime.now(UTC).date(), "event": entry.event, "ticket": entry.ticket}
        counts = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0}
        page = self.page(POOL + "enter/", row | night | counts)
        while asked := re.findall(r'name="(repeat-\d+)"', page):
            # Someone else can enter the same pair again while the question is open.
            page = self.page(POOL + "enter/", row | night | counts | {asked[0]: "add"})
        assert "1 game saved" in page
        return int(re.findall(r'class="result" href="[^"]+/games/(\d+)/"', page)[0])

    def preview_flip(self, game: int) -> dict[str, object]:
        """Preview giving a game another result; returns the form that would save it."""
        address = f"{POOL}games/{game}/correct/"
        page = self.page(address)
        fields = re.findall(r'<input[^>]* name="(\w+)"[^>]* value="([^"]*)"', page)
        form: dict[str, object] = {name: html.unescape(value) for name, value in fields}
        form["result"] = "0-1" if '<option value="1-0" selected' in page else "1-0"
        preview = self.page(address, form)
        return form | dict(re.findall(r'name="(confirm)" value="(\w+)"', preview))

    def save_flip(self, game: int, form: dict[str, object]) -> bool:
        """False if somebody else got there first."""
        page = self.page(f"{POOL}games/{game}/correct/", form)
        saved = "Game corrected" in page
        assert saved or "has changed since you" in page or "confirm" not in form
        return saved
