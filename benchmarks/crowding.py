"""Measures what a crowd or an oversized input costs others: python -m benchmarks.crowding --help"""

import argparse
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from http.client import HTTPException
from io import BytesIO
from itertools import count
from statistics import median
from urllib.error import HTTPError
from urllib.request import Request
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import xlsxwriter

from games.reading import limits

from . import pools
from .installation import POOL, Browser, Entry, Installation, Server, installation
from .speed import PLAYERS, seconds

VISITORS = 20
ENTRIES = 15
LAST_YEAR = datetime.now(UTC).date() - timedelta(days=365)
ADDRESSES = {
    "PGN": "downloads/games.pgn",
    "CSV": "downloads/games.csv",
    "workbook": "downloads/games.xlsx",
    "compare rules": "how-ratings-work/compare/",
    "how ratings work": "how-ratings-work/",
    "its longest season": "how-ratings-work/?games=240&rules=lichess",
    "last year's leaderboard": f"?as_of={LAST_YEAR}",
    "leaderboard": "",
}
PGN_GAME = b'[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1-0\n\n'

_pairs = count()


def time_entry(organizer: Browser) -> float:
    """The median, in milliseconds. Each meets the crowd afresh, as a typist's would."""
    times = []
    for _ in range(ENTRIES):
        time.sleep(0.2)
        white, offset = divmod(next(_pairs), 20)
        entry = Entry(pools.name(white), pools.name(white + offset + 1))
        times.append(seconds(partial(organizer.enter, entry)))
    return 1000 * median(times)


@contextmanager
def crowd(server: Server, path: str) -> Iterator[Counter[int]]:
    """Visitors who ask again as soon as they are answered. Ends by killing the server."""
    answers: Counter[int] = Counter()
    over = threading.Event()

    def keep_asking() -> None:
        visitor = Browser(server)
        while not over.is_set():
            with suppress(OSError, HTTPException):
                try:
                    visitor.fetch(path)
                    answers[200] += 1
                except HTTPError as refusal:
                    answers[refusal.code] += 1

    with ThreadPoolExecutor(VISITORS) as visitors:
        for _ in range(VISITORS):
            visitors.submit(keep_asking)
        try:
            yield answers
        finally:
            over.set()
            server.kill()


def measure_crowds(site: Installation) -> None:
    print(f"| {VISITORS} visitors ask for | Entry alone, ms | Beside them, ms | Ratio | Answers |")
    print("|---|--:|--:|--:|---|")
    for label, address in ADDRESSES.items():
        server = site.serve()
        organizer = Browser(server).sign_in()
        alone = time_entry(organizer)
        with crowd(server, POOL + address) as answers:
            beside = time_entry(organizer)
        figures = f"{alone:.0f} | {beside:.0f} | {beside / alone:.1f}"
        print(f"| {label} | {figures} | {dict(answers)} |", flush=True)


def workbook(rows: int) -> bytes:
    """Of 1,000 columns. A writer would take minutes over so many cells."""
    empty, full = BytesIO(), BytesIO()
    xlsxwriter.Workbook(empty).close()
    cells = b"<sheetData>%b</sheetData>" % (b"<row>%b</row>" % (b"<c><v>1</v></c>" * 1000) * rows)
    with ZipFile(empty) as parts, ZipFile(full, "w", ZIP_DEFLATED) as book:
        for name in parts.namelist():
            book.writestr(name, parts.read(name).replace(b"<sheetData/>", cells))
    return full.getvalue()


def oversized() -> Iterator[tuple[str, str, bytes]]:
    """What it is, the form's field, and its content."""
    header, row = b"Date,White,Black,Result\n", b"2024-01-01,A,B,1-0\n"
    yield "a file of one byte too many", "file", b"x" * (limits.MAX_BYTES + 1)
    yield "199 MB that is no table", "file", bytes(199 * limits.MEGABYTE)
    yield "one row too many", "file", header + row * limits.MAX_ROWS
    yield "one PGN game too many", "file", PGN_GAME * (limits.MAX_ROWS + 1)
    yield "one column too many", "file", b"a," * limits.MAX_COLUMNS + b"a\n" + row
    yield "a workbook of 1,000 cells too many", "file", workbook(limits.MAX_CELLS // 1000 + 1)
    yield "a workbook that unpacks too large", "file", workbook(limits.MAX_UNPACKED_BYTES // 15_000)
    yield "a paste of one byte too many", "text", b"x" * (10 * limits.MEGABYTE + 1)


def upload(organizer: Browser, field: str, content: bytes) -> tuple[int, str]:
    """The status, and the address that it led to."""
    token = next(c.value for c in organizer.cookies.cookiejar if c.name == "csrftoken")
    part = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'.format
    head = f"{part('csrfmiddlewaretoken', '')}{token}\r\n{part('kind', '')}games\r\n"
    head += part(field, '; filename="games"' if field == "file" else "")
    request = Request(
        f"{organizer.server.address}{POOL}import/",
        b"".join([head.encode(), content, b"\r\n--edge--\r\n"]),
        {"Content-Type": "multipart/form-data; boundary=edge"},
    )
    try:
        with organizer.opener.open(request, timeout=300) as response:
            return response.status, response.url
    except HTTPError as refusal:
        return refusal.code, refusal.url


def megabytes_held(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / limits.MEGABYTE


def measure_refusals(site: Installation) -> None:
    print("\n| Sent to the import page | Refused in, s | Memory kept, MB |\n|---|--:|--:|")
    server = site.serve()
    organizer = Browser(server).sign_in()
    organizer.fetch(f"{POOL}import/")
    for label, field, content in oversized():
        before, began = megabytes_held(server), time.perf_counter()
        status, address = upload(organizer, field, content)
        took = time.perf_counter() - began
        assert status < 500, label
        assert address.endswith("/import/"), f"{label} was taken"
        time.sleep(1)
        print(f"| {label} | {took:.1f} | {megabytes_held(server) - before:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL", default="", help="in place of SQLite")
    arguments = parser.parse_args()
    with installation(arguments.postgres) as site:
        games = pools.write_games(site.folder / "games.csv", arguments.games, PLAYERS[100_000])
        site.run("import_games", "bench", games)
        measure_crowds(site)
        measure_refusals(site)


if __name__ == "__main__":
    main()
