"""A large Keizer, and closed seasons: python -m benchmarks.competitions [--postgres URL]"""

import argparse
import random
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from . import pools
from .installation import POOL, Browser, installation
from .speed import PLAYERS, REPEATS, Figures, seconds

FIELD, PRESENT, ROUNDS = 120, 100, 40
ENTER_EVERYONE = f"""
from players.models import Player
from tournaments import entries, models
players = (Player(name=f"Player {{n}}") for n in range({FIELD}))
entries.enter(models.Tournament.objects.get(), players)
"""
ENTER_RESULTS = """
import random
from games import ledger
from games.repeats import Answers
from tournaments import models, results
dice, boards = random.Random({seed}), models.Board.objects.open()
with ledger.batch():
    for board in boards:
        result = dice.choice(["1-0", "1/2", "0-1"])
        results.record(board, results.BoardResult(result, board.round.day), Answers())
"""
CLOSE_EVERY_YEAR = """
from datetime import date
from pools.models import Pool
from seasons.closing import close_season
for year in range(2015, 2025):
    days = {"starts_on": date(year, 1, 1), "ends_on": date(year, 12, 31)}
    close_season(Pool.objects.get().seasons.create(name=year, bands="1400", **days))
"""


def keizer(postgres: str) -> Figures:
    with installation(postgres) as site:
        site.run("create_tournament", "bench", "Keizer", "--format", "keizer")
        site.shell(ENTER_EVERYONE)
        server, dice, pairings = site.serve(), random.Random(1), []
        organizer, visitor = Browser(server).sign_in(), Browser(server)
        for number in range(1, ROUNDS + 1):
            here = dice.sample(range(1, FIELD + 1), PRESENT)
            form = {"round-1": number, "day": date(2025, 1, 1) + timedelta(weeks=number)}
            form |= {"ticked": here, **{f"why-{n}": "excused" for n in range(1, FIELD + 1, 2)}}
            pairings.append(seconds(partial(organizer.send, f"{POOL}club-night/?for=1", form)))
            site.shell(ENTER_RESULTS.format(seed=number))
        assert len(site.games()) == ROUNDS * PRESENT // 2

        def page(path: str) -> float:
            return 1000 * median(seconds(partial(visitor.fetch, path)) for _ in range(REPEATS))

        return {
            "the leaderboard alone, ms": page(f"{POOL}?page=1"),
            "the front page, with the Keizer's leaders, ms": page(POOL),
            "the Keizer's table, ms": page(f"{POOL}tournaments/1/standings/"),
            "pairing one of its last five rounds, ms": 1000 * median(pairings[-5:]),
        }


def closed_seasons(postgres: str, games: int) -> Figures:
    with installation(postgres) as site, TemporaryDirectory() as folder:
        file = pools.write_games(Path(folder, "games.csv"), games, PLAYERS[games])
        site.run("import_games", "bench", file)

        def correction() -> float:
            organizer = Browser(server := site.serve()).sign_in()
            times = [
                seconds(lambda: organizer.save_flip(1, organizer.preview_flip(1))) for _ in range(3)
            ]
            server.kill()
            return median(times)

        figures = {f"previewing and correcting the oldest of {games:,} games, s": correction()}
        site.shell(CLOSE_EVERY_YEAR)
        return figures | {f"the same with ten closed seasons ({games:,}), s": correction()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", default="", help="in place of SQLite")
    postgres = parser.parse_args().postgres
    for measure in (
        keizer,
        partial(closed_seasons, games=1_000),
        partial(closed_seasons, games=100_000),
    ):
        for label, figure in measure(postgres).items():
            print(f"| {label} | {figure:.3g} |", flush=True)


if __name__ == "__main__":
    main()
