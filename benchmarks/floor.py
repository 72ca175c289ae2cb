"""The least that storing a replay can cost: sqlite3, a bare Elo loop, two indexed rows a game.

`load` makes its database; running this file on that database is what gets timed.
"""

import csv
import sqlite3
import sys
from contextlib import closing

SCHEMA = """
PRAGMA journal_mode=WAL;
CREATE TABLE game (id INTEGER PRIMARY KEY, day TEXT, white INT, black INT, score REAL);
CREATE INDEX game_order ON game (day, id);
CREATE TABLE change (id INTEGER PRIMARY KEY, game INT, player INT, day TEXT, before INT, after INT);
CREATE INDEX change_by_player ON change (player, day, game);
CREATE INDEX change_by_game ON change (game);
"""


def load(database: str, games_file: str) -> None:
    scores = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}
    with closing(sqlite3.connect(database)) as connection, open(games_file) as file:  # noqa: PTH123
        connection.executescript(SCHEMA)
        rows = (
            (row["date"], int(row["white"][-5:]), int(row["black"][-5:]), scores[row["result"]])
            for row in csv.DictReader(file)
        )
        with connection:
            connection.executemany("INSERT INTO game VALUES (NULL, ?, ?, ?, ?)", rows)


def replay(database: str) -> None:
    ratings: dict[int, int] = {}
    counts: dict[int, int] = {}
    changes = []
    with closing(sqlite3.connect(database)) as connection, connection:
        games = connection.execute("SELECT * FROM game ORDER BY day, id").fetchall()
        for game, day, white, black, score in games:
            a, b = ratings.get(white, 1200), ratings.get(black, 1200)
            for player, own, other, points in ((white, a, b, score), (black, b, a, 1 - score)):
                played = counts.get(player, 0)
                k = 40 if played < 25 else 32 if own < 1600 else 24 if own < 2000 else 16
                change = k * (points - 1 / (1 + 10 ** ((other - own) / 400)))
                ratings[player] = max(100, own + int(change + (0.5 if change > 0 else -0.5)))
                counts[player] = played + 1
                changes.append((game, player, day, own, ratings[player]))
        connection.executemany("INSERT INTO change VALUES (NULL, ?, ?, ?, ?, ?)", changes)


if __name__ == "__main__":
    replay(sys.argv[1])
