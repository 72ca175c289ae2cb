"""Tries to make the real server lose a game: python -m benchmarks.durability --help

The tests run each trial in a quick form. A trial fails by raising.
"""

import argparse
import gzip
import random
import shutil
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from itertools import chain, count, cycle, islice
from pathlib import Path
from urllib.error import HTTPError

from . import pools
from .installation import POOL, Browser, Entry, Installation, installation
from .writers import mixed_writers

PLAYERS = 30
MOST_REQUESTS = 2000


def with_history(site: Installation, games: int) -> Installation:
    site.run("import_games", "bench", pools.write_games(site.folder / "old.csv", games, PLAYERS))
    return site


def _entries(seed: int) -> Iterator[Entry]:
    dice = random.Random(seed)
    for number in count():
        white, black = dice.sample(range(PLAYERS), 2)
        yield Entry(pools.name(white), pools.name(black), f"Game {seed}.{number}")


def _check(site: Installation, acknowledged: list[Entry]) -> None:
    """Each game entered in a trial has an event of its own, by which it is counted."""
    site.run("verify_ratings")
    stored = Counter(game["event"] for game in site.games() if game["event"])
    assert stored == Counter(entry.event for entry in acknowledged), "a game is missing or doubled"


def crowd(site: Installation, servers: int, organizers: int, visitors: int, rounds: int) -> str:
    """Organizers enter and correct, all at once and some the same game, while visitors read."""
    running = [site.serve() for _ in range(servers)]
    browsers = [Browser(server).sign_in() for server in islice(cycle(running), organizers)]
    finished = threading.Event()

    def organize(number: int) -> list[Entry]:
        browser, dice = browsers[number], random.Random(number)
        entries = list(islice(_entries(number), rounds))
        for entry in entries:
            game = dice.choice([browser.enter(entry), 1, 2])
            browser.save_flip(game, browser.preview_flip(game))
        return entries

    def read(number: int) -> int:
        browser = Browser(running[number % servers])
        own_page = f"{POOL}players/{number % PLAYERS + 1}/"
        pages = cycle(["/", POOL, f"{POOL}games/", own_page, f"{POOL}games/1/"])
        seen = 0
        while seen < MOST_REQUESTS and not finished.wait(0.5):
            browser.fetch(next(pages))
            seen += 1
        return seen

    with ThreadPoolExecutor(organizers + visitors) as people:
        readers = [people.submit(read, number) for number in range(visitors)]
        try:
            acknowledged = list(chain(*people.map(organize, range(organizers))))
        finally:
            finished.set()
    pages = sum(reader.result() for reader in readers)
    _check(site, acknowledged)
    return f"{len(acknowledged)} games entered, as many corrections sent, {pages} pages read"


def kill_during_entry(site: Installation, kills: int) -> str:
    """After each kill the organizer sends the unanswered form again, as a person would."""
    dice, entries, acknowledged = random.Random(1), _entries(1), []
    browser = Browser(site.serve()).sign_in()
    form = next(entries)
    for _ in range(kills):
        killer = threading.Timer(dice.uniform(0.3, 1.0), browser.server.kill)
        killer.start()
        try:
            while killer.is_alive():
                browser.enter(form)
                acknowledged.append(form)
                form = next(entries)
        except HTTPError:
            raise
        except (OSError, HTTPException):
            pass
        killer.join()
        browser.server = site.serve()
    browser.enter(form)
    _check(site, [*acknowledged, form])
    return f"{kills} kills, {len(acknowledged) + 1} games acknowledged"


def kill_during_commands(site: Installation, kills: int, games: int) -> str:
    """An import, a rebuild or a restore that is killed leaves all of its work, or none."""
    dice = random.Random(2)
    more = pools.write_games(site.folder / "more.csv", games, PLAYERS, seed=2)
    # Other players, so that no row can be taken for a correction of an old one.
    more.write_text(more.read_text().replace("Player", "Guest"))
    backup = site.folder / "before.backup"
    site.run("backup", backup)
    before = len(site.games())
    importing, restoring = ("import_games", "bench", more), ("restore", backup)
    start_up = site.run("export_players", "bench").seconds
    takes = {
        command: site.run(*command).seconds
        for command in (importing, ("rebuild_ratings",), restoring)
    }

    interrupted, stored = 0, before
    for command in islice(cycle(takes), kills):
        # Each must have something to do.
        if command == importing and stored != before:
            site.run(*restoring)
        elif command != importing and stored == before:
            site.run(*importing)
        with site.start(*command) as process:
            time.sleep(dice.uniform(start_up, takes[command]))
            interrupted += process.poll() is None
            process.kill()
        site.run("verify_ratings")
        stored = len(site.games())
        assert stored in (before, before + games), f"{command[0]} left part of its work"
    return f"{kills} kills, {interrupted} of them before the command had finished"


def full_disk(site: Installation, disk: Path) -> str:
    """`disk` is a small file system that holds the database."""
    browser, acknowledged, page = Browser(site.serve()).sign_in(), [], ""
    filler, room = disk / "filler", shutil.disk_usage(disk).free
    assert room < 500_000_000, "give a small file system: this trial fills it"
    filler.write_bytes(bytes(room - 100_000))
    try:
        for form in islice(_entries(3), MOST_REQUESTS):
            browser.enter(form)
            acknowledged.append(form)
    except HTTPError as refusal:
        page = gzip.decompress(refusal.read()).decode()
        browser.fetch(POOL)
    finally:
        filler.unlink()
    assert "disk is full" in page, page
    browser.enter(form)
    _check(site, [*acknowledged, form])
    return f"a clear refusal after {len(acknowledged)} games, and entry went on once there was room"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", default="", help="use it in place of SQLite")
    parser.add_argument("--small-disk", type=Path, help="run the full-disk trial alone, on this")
    arguments = parser.parse_args()
    trials = {
        "a crowd": partial(crowd, servers=1, organizers=20, visitors=50, rounds=5),
        "a crowd on two servers": partial(crowd, servers=2, organizers=20, visitors=50, rounds=5),
        "killed during entry": partial(kill_during_entry, kills=20),
        "killed during import, rebuild and restore": partial(
            kill_during_commands, kills=30, games=20_000
        ),
    }
    if disk := arguments.small_disk:
        trials = {"a full disk": partial(full_disk, disk=disk)}
    for name, trial in trials.items():
        with installation(arguments.postgres, within=disk) as site:
            print(f"{name}: {trial(with_history(site, 1000))}", flush=True)
    if not disk:
        with installation(arguments.postgres) as site:
            print(f"mixed writers: {mixed_writers(site, writers=8, requests=2000)}")


if __name__ == "__main__":
    main()
