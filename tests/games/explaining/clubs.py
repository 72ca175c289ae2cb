"""Pools with many games, made quickly."""

from datetime import date, timedelta
from random import Random

from games import ledger
from games.models import Game
from games.results import Result
from tests import build

FIRST_DAY = date(2020, 1, 1)
RESULT_OF = {1: Result.WHITE, 0.5: Result.DRAW, 0: Result.BLACK}


def load(pool, games, **fields):
    """Games as (day, White's name, result, Black's name), in order."""
    names = sorted({name for _day, white, _result, black in games for name in (white, black)})
    players = {name: build.player(name) for name in names}
    with ledger.batch(pool):
        Game.objects.bulk_create(
            Game(
                pool=pool,
                played_on=day,
                position=position,
                white=players[white],
                black=players[black],
                result=result,
                **fields,
            )
            for position, (day, white, result, black) in enumerate(games)
        )
        ledger.touch(pool.pk, games[0][0])


def lottery(count, spread, players=12, seed=0):
    """Five games a day among players whose strengths are `spread` apart."""
    luck, games = Random(seed), []
    for number in range(count):
        white, black = luck.sample(range(players), 2)
        won = luck.random() < 1 / (1 + 10 ** ((black - white) * spread / 400))
        day = FIRST_DAY + timedelta(days=number // 5)
        games.append((day, f"Player {white}", RESULT_OF[won], f"Player {black}"))
    return games
