"""The static copy of a club of 200 players and 20,000 games: python -m benchmarks.publishing"""

import csv
import random
import resource
from datetime import date, timedelta
from pathlib import Path
from zlib import compress

from . import pools
from .installation import Installation, installation

PLAYERS, NIGHTS, GAMES_A_NIGHT = 200, 500, 40
FIRST_NIGHT = date(2016, 1, 5)
ADDRESS = "https://example.org/ratings/"


def play(site: Installation, nights: range) -> None:
    """Weekly. Everyone who comes plays one game, and two in five come."""
    file = site.folder / "games.csv"
    with file.open("w", newline="") as opened:
        rows = csv.writer(opened)
        rows.writerow(["date", "white", "black", "result"])
        for night in nights:
            dice, day = random.Random(night), FIRST_NIGHT + timedelta(weeks=night)
            present = map(pools.name, dice.sample(range(PLAYERS), 2 * GAMES_A_NIGHT))
            for white, black in zip(present, present, strict=True):
                rows.writerow([day, white, black, dice.choice(["1-0", "1-0", "0-1", "1/2-1/2"])])
    site.run("import_games", "bench", file)


def publish(site: Installation, label: str, folder: Path) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = site.run("publish", folder, "--address", ADDRESS)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    counts = run.output.partition(". ")[0].removeprefix("Published ")
    print(
        f"| {label} | {run.seconds:.1f} s | {cpu:.1f} s of CPU | {counts} |",
        flush=True,
    )


def main() -> None:
    with installation() as site:
        play(site, range(NIGHTS))
        publish(site, "the first", folder := site.folder / "published")
        files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
        size, packed = (sum(map(len, each)) / 1e6 for each in (files, map(compress, files)))
        print(f"| its size | {size:.0f} MB | {packed:.0f} MB compressed |", flush=True)
        for night in range(NIGHTS, NIGHTS + 2):
            play(site, range(night, night + 1))
            publish(site, f"after the night of {FIRST_NIGHT + timedelta(weeks=night)}", folder)
        publish(site, "with nothing new", folder)


if __name__ == "__main__":
    main()
