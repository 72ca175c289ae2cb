"""Measures a round that a whole hall is following: python -m benchmarks.hall --help"""

import argparse
import re
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

from . import pools
from .installation import POOL, Browser, Server, installation
from .speed import seconds

PHONES = 100
SIGNED_IN = 25
# As static/js/live.js has it.
ASKS_EVERY = 5
ENTRIES = 12
BETWEEN_ENTRIES = 3
PAIR_THE_ROOM = f"""
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone
from pools.models import Pool
from tournaments import entries
from tournaments.formats import club_night
pool = Pool.objects.get()
night = club_night.open_night(pool, timezone.localdate())
entries.change_players(night, [place.player for place in pool.members()[:{PHONES}]])
club_night.pair_next_game(night, 1)
for place in pool.members()[:{SIGNED_IN}]:
    place.player.user = User.objects.create_user(f"member{{place.pk}}")
    place.player.save()
    (phone := Client()).force_login(place.player.user, "django.contrib.auth.backends.ModelBackend")
    print(phone.cookies["sessionid"].value)
"""


class Follower:
    """Keeps its connection, as a browser does."""

    def __init__(self, server: Server, path: str, session: str = "") -> None:
        self.connection, self.path = HTTPConnection(urlsplit(server.address).netloc), path
        self.edition = '""'
        self.headers = {"Accept-Encoding": "gzip", "Cookie": session and f"sessionid={session}"}

    def ask(self) -> int:
        headers = self.headers | {"If-None-Match": self.edition}
        self.connection.request("GET", self.path, headers=headers)
        response = self.connection.getresponse()
        response.read()
        self.edition = response.headers["ETag"]
        return response.status


@contextmanager
def full_hall(server: Server, sessions: list[str]) -> Iterator[Counter[int]]:
    answers: Counter[int] = Counter()
    over = threading.Event()

    def follow(path: str, delay: float, session: str = "") -> None:
        follower = Follower(server, POOL + path, session)
        while not over.wait(delay):
            answers[follower.ask()] += 1
            delay = ASKS_EVERY

    with ThreadPoolExecutor(PHONES + 1) as devices:
        following = [devices.submit(follow, "tv/", 0)]
        for phone in range(PHONES):
            session = sessions.pop() if phone % (PHONES // SIGNED_IN) == 0 else ""
            following += [devices.submit(follow, "tonight/", ASKS_EVERY * phone / PHONES, session)]
        time.sleep(ASKS_EVERY)
        try:
            yield answers
        finally:
            over.set()
    for each in following:
        each.result()


def time_taps(organizer: Browser, boards: Iterator[tuple[str, str]]) -> float:
    """The median, in milliseconds."""
    times = []
    for _entry, (address, version) in zip(range(ENTRIES), boards, strict=False):
        time.sleep(BETWEEN_ENTRIES)
        times.append(
            seconds(partial(organizer.send, address, {"result": "1-0", "version": version}))
        )
    return 1000 * median(times)


def measure_pages(server: Server) -> None:
    print("| Page | Drawn, ms | Unchanged, ms | Ratio |\n|---|--:|--:|--:|")
    for path in ("tonight/", "tv/"):
        follower = Follower(server, POOL + path)
        # Signing in is a write, after which the page is drawn whole.
        drawn = median(seconds(follower.ask) for _ in range(9) if Browser(server).sign_in())
        unchanged = median(seconds(follower.ask) for _ in range(200))
        assert follower.ask() == 304
        print(f"| {path} | {1000 * drawn:.1f} | {1000 * unchanged:.1f} | {unchanged / drawn:.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--postgres", metavar="URL", default="", help="in place of SQLite")
    arguments = parser.parse_args()
    with installation(arguments.postgres) as site:
        games = pools.write_games(site.folder / "games.csv", arguments.games, 2 * PHONES)
        site.run("import_games", "bench", games)
        sessions = site.shell(PAIR_THE_ROOM).split()
        organizer = Browser(server := site.serve()).sign_in()
        page = organizer.page(POOL + "club-night/")
        form = r'action="([^"]+/result/)".*?name="version" value="([^"]+)"'
        boards = iter(re.findall(form, page, re.DOTALL))
        alone = time_taps(organizer, boards)
        measure_pages(server)
        with full_hall(server, sessions) as answers:
            beside = time_taps(organizer, boards)
        print("\n| Entry in an empty hall, ms | In a full one, ms | Ratio | Answers |")
        print("|--:|--:|--:|---|")
        print(f"| {alone:.0f} | {beside:.0f} | {beside / alone:.2f} | {dict(answers)} |")


if __name__ == "__main__":
    main()
