from datetime import timedelta

import pytest

from games.leaderboard import Leaderboard
from games.models import Adjustment
from games.movers import movers
from players.viewer import Viewer
from pools.systems import PRESETS
from tests import build
from tests.build import DAY

pytestmark = pytest.mark.django_db
WEEK = timedelta(days=7)


def moved(pool, day):
    return [(mover.player.name, mover.change, mover.rating) for mover in movers(pool, day)]


def club(preset):
    pool = build.pool(preset=preset)
    for name in ("Ann", "Bob", "Cyd", "Dee"):
        build.member(pool, name, rating=1600, games=50)
    return pool


def test_each_night_of_a_month_has_its_own_part_of_the_change():
    pool = club("fide")
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(pool, "Cyd", "1-0", "Dee", rated=False)
    build.game(pool, "Cyd", "1-0", "Dee", voided=True)
    build.game(pool, "Ann", "0-1", "Bob", DAY + WEEK)
    build.game(pool, "Cyd", "0-1", "Bob", DAY + WEEK)
    # K is 20, and the whole month is rated from 1600 against 1600: ten points a game.
    assert moved(pool, DAY) == [("Ann", 10, 1610), ("Bob", -10, 1590)]
    assert moved(pool, DAY + WEEK) == [("Bob", 20, 1610), ("Ann", -10, 1600), ("Cyd", -10, 1590)]
    assert moved(pool, DAY + timedelta(days=1)) == []


@pytest.mark.parametrize("preset", ["club", "fide", "uschess"])
def test_an_adjustment_is_no_gain(preset):
    pool = club(preset)
    Adjustment.objects.create(pool=pool, player=build.player("Bob"), day=DAY, points=90, reason="x")
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(pool, "Cyd", "1-0", "Dee", DAY + WEEK)
    _, (name, change, rating) = moved(pool, DAY)
    assert (name, rating) == ("Bob", 1690 + change)
    assert change < 0


@pytest.mark.parametrize("preset", PRESETS)
def test_they_agree_with_the_leaderboards_of_the_eve_and_the_day(preset):
    pool = club(preset)
    event = pool.events.create(name="Spring")
    for week, opponent in enumerate(["Bob", "Cyd", "Dee"]):
        build.game(pool, "Ann", "1-0", opponent, DAY + week * WEEK, event=event)
    day, ann = DAY + WEEK, build.player("Ann")
    eve, end = (
        Leaderboard(pool, Viewer(), each).place_of(ann).rating
        for each in (day - timedelta(days=1), day)
    )
    assert moved(pool, day)[0] == ("Ann", end - eve, end)
