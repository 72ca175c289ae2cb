"""Seeded pools: ten years of games among players of normally distributed strength."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

FIRST_DAY = date(2015, 1, 1)
DAYS = 3650


def name(number: int) -> str:
    return f"Player {number:05}"


def write_games(path: Path, games: int, players: int, seed: int = 1) -> Path:
    dice = random.Random(seed)
    strengths = [dice.gauss(1500, 250) for _ in range(players)]
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["date", "white", "black", "result"])
        for number in range(games):
            white, black = dice.sample(range(players), 2)
            expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
            won = "1-0" if dice.random() < expected else "0-1"
            day = FIRST_DAY + timedelta(days=number * DAYS // games)
            rows.writerow(
                [day, name(white), name(black), "1/2-1/2" if dice.random() < 0.15 else won]
            )
    return path
