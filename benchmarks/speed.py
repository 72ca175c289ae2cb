"""Measures every speed figure in docs/performance.md: python -m benchmarks.speed --help"""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from pools.systems import PRESETS

from . import floor, pools
from .installation import POOL, Browser, Entry, Installation, installation

PLAYERS = {1_000: 60, 100_000: 2_000, 1_000_000: 20_000}
PRESETS_AT = 100_000
REPEATS = 30

Figures = dict[str, float]

COUNT_QUERIES = """
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
with CaptureQueriesContext(connection) as queries:
    assert Client(SERVER_NAME="localhost").get({path!r}).status_code == 200
print(len(queries))
"""
# Without a replay, so that the rebuild that follows has every row to write.
FORGET_RATINGS = """
from games.models import RatingChange, Standing
from pools.models import Rules
Rules.objects.update(preset={preset!r}, settings={settings!r})
RatingChange.objects.all().delete()
Standing.objects.all().delete()
"""


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def time_floor(folder: Path, games_file: Path) -> float:
    times = []
    for run in range(3):
        database = str(folder / f"floor-{games_file.stem}-{run}.sqlite3")
        floor.load(database, str(games_file))
        times.append(
            seconds(partial(subprocess.check_call, [sys.executable, floor.__file__, database]))
        )
    return median(times)


def measure_pages(site: Installation, games: int, players: int) -> Figures:
    server = site.serve()
    visitor, figures = Browser(server), {}
    spread = range(1, REPEATS + 1)
    pages = {
        "leaderboard": [POOL for _ in spread],
        "player's page": [f"{POOL}players/{n * players // REPEATS}/" for n in spread],
        "game's page": [f"{POOL}games/{n * games // REPEATS}/" for n in spread],
    }
    for page, paths in pages.items():
        figures[f"{page}, ms"] = 1000 * median(seconds(partial(visitor.fetch, p)) for p in paths)
        figures[f"{page}, queries"] = int(site.shell(COUNT_QUERIES.format(path=paths[0])))
    figures["server after those pages, MB"] = server.peak_megabytes()
    assets = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', visitor.page(POOL)))
    weight = sum(len(visitor.fetch(path)) for path in [POOL, *assets])
    figures["leaderboard with its assets, KB"] = weight / 1000

    organizer = Browser(server).sign_in()
    entries = (partial(organizer.enter, Entry(pools.name(n), pools.name(n + 1))) for n in spread)
    figures["enter tonight's game, ms"] = 1000 * median(map(seconds, entries))
    figures["preview correcting the oldest game, s"] = seconds(partial(organizer.preview_flip, 1))
    times = [seconds(partial(organizer.save_flip, 1, organizer.preview_flip(1))) for _ in range(3)]
    figures["correct the oldest game, s"] = median(times)
    server.kill()
    return figures


def measure(games_file: Path, games: int, postgres: str) -> Figures:
    with installation(postgres) as site:
        imported = site.run("import_games", "bench", games_file)
        figures = {"import_games, s": imported.seconds, "import_games, MB": imported.megabytes}
        figures |= measure_pages(site, games, PLAYERS[games])
        site.run("verify_ratings")
        figures["rebuild_ratings, nothing to mend, s"] = site.run("rebuild_ratings").seconds
        for preset in PRESETS if games == PRESETS_AT else ["club"]:
            # With no starting rating, FIDE's rules would have nothing to work out.
            settings = {"start": 1800} if preset == "fide" else {}
            site.shell(FORGET_RATINGS.format(preset=preset, settings=settings))
            figures[f"rebuild_ratings, every row, {preset}, s"] = site.run(
                "rebuild_ratings"
            ).seconds
    return figures


def print_table(columns: dict[int, Figures]) -> None:
    print("| |", " | ".join(f"{games:,} games" for games in columns), "|")
    print("|---|" + "--:|" * len(columns))
    for label in dict.fromkeys(label for figures in columns.values() for label in figures):
        values = (figures.get(label) for figures in columns.values())
        cells = ("" if n is None else f"{n:.0f}" if n >= 100 else f"{n:.3g}" for n in values)
        print(f"| {label} |", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--postgres", metavar="URL", help="a server that lets us create databases")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        files = {n: pools.write_games(folder / f"{n}.csv", n, PLAYERS[n]) for n in arguments.games}
        floors = {
            games: {"the floor, s": time_floor(folder, file)} for games, file in files.items()
        }
        for database, url in {"SQLite": "", "PostgreSQL": arguments.postgres}.items():
            if url is None:
                print(f"\n{database} was not measured: give --postgres.")
                continue
            print(f"\n{database}\n")
            print_table({n: floors[n] | measure(file, n, url) for n, file in files.items()})


if __name__ == "__main__":
    main()
