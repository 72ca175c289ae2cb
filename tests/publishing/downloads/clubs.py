"""A small pool with everything in it that an export could get wrong."""

import random
from datetime import date, timedelta

from games import ledger
from games.leaderboard import Leaderboard
from games.models import Adjustment, Event
from players.models import Player
from players.viewer import Viewer
from pools.rules import set_rules
from pools.systems import PRESETS
from tests import build

ROSTER = [
    ("=1+1", {"rating": 1590, "games": 18}),
    ("A*", {"rating": 2005, "games": 90, "peak": 2030}),
    ("Ann Lee", {"rating": 1500.4, "games": 23}),
    ("Ann Lee", {}),
    ("Abe", {}),
    ("@SUM(A1)", {"rating": 112, "games": 40}),
    ("Under the floor", {"rating": 60, "games": 40}),
    ("Near the floor", {"rating": 105, "games": 3}),
    ("Only forfeits", {}),
    ("Never plays", {}),
]
START = date(2023, 1, 3)


def club(slug, preset, settings, later=None):
    pool, chance, day = build.pool(slug, preset, settings), random.Random(7), START
    with ledger.batch(pool):
        players = [
            build.member(pool, Player.objects.create(name=n), **given) for n, given in ROSTER
        ]
        build.game(pool, players[8], "+/-", players[3], day)
        events = [Event.objects.create(pool=pool, name="Open") for _ in range(3)]
        for number in range(120):
            day += timedelta(days=chance.choice([0, 0, 0, 1, 7, 25]))
            white, black = chance.sample(players[:8], 2)
            result = chance.choice(["1-0", "0-1", "1/2"] * 5 + ["+/-", "-/+", "-/-"])
            rated, voided = number % 13 != 12, number % 17 == 16
            event = events[number // 40] if number % 40 < 6 else None
            details = {"event": event, "round": str(9 - number % 9)}
            build.game(pool, white, result, black, day, rated=rated, voided=voided, **details)
            if number % 15 == 1:
                points = chance.choice([-300, -40, 60])
                Adjustment.objects.create(pool=pool, player=white, day=day, points=points)
        if later:
            set_rules(pool, PRESETS[preset].from_settings(later), START + timedelta(days=200))
    return pool


def on_the_site(pool):
    board = Leaderboard(pool, Viewer())
    places = board.places([*board.rows(), *board.rows(ranked=False)])
    return {place.player.pk: (place.rating, place.state.games) for place in places}
