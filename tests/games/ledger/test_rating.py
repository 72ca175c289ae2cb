"""The club rules and their dated changes, through the stored ledger."""

from datetime import date, timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError

from games import bulk, ledger
from games.models import Adjustment
from pools.rules import set_rules
from pools.systems import PRESETS
from tests import build


def test_the_worked_example(pool):
    build.member(pool, "Ann", rating=1500, games=40)
    build.member(pool, "Bob", rating=1700, games=60)
    build.game(pool, "Ann", "1-0", "Bob")
    assert build.ratings(pool) == {"Ann": 1524, "Bob": 1682}


@pytest.mark.parametrize(
    ("rating", "earlier_games", "k"),
    [
        (1500, 24, 40),
        (1500, 25, 32),
        (1599, 25, 32),
        (1600, 25, 24),
        (1999, 25, 24),
        (2000, 25, 16),
    ],
)
def test_a_win_between_equals_is_worth_half_of_k(pool, rating, earlier_games, k):
    for name in ("Ann", "Bob"):
        build.member(pool, name, rating=rating, games=earlier_games)
    build.game(pool, "Ann", "1-0", "Bob")
    assert build.ratings(pool)["Ann"] == rating + k / 2


def test_an_exact_half_rounds_away_from_zero(db):
    pool = build.pool(preset="fixed-k", settings={"k": 33})
    build.member(pool, "Ann", rating=1900)
    build.game(pool, "Ann", "1/2", "Bob")
    # 33 × (1/2 − 1/11) is 13.5.
    assert build.ratings(pool) == {"Ann": 1886, "Bob": 1514}


def test_the_floor_holds(pool):
    for name in ("Ann", "Bob"):
        build.member(pool, name, rating=105)
    build.game(pool, "Ann", "1-0", "Bob")
    assert build.ratings(pool) == {"Ann": 125, "Bob": 100}


def test_a_game_in_one_pool_leaves_another_alone(pool):
    blitz = build.pool("blitz")
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(blitz, "Ann", "0-1", "Bob")
    assert build.ratings(pool) == {"Ann": 1220, "Bob": 1180}
    assert build.ratings(blitz) == {"Ann": 1180, "Bob": 1220}


@pytest.mark.parametrize(
    ("result", "rated"), [("+/-", True), ("-/+", True), ("-/-", True), ("1-0", False)]
)
def test_what_is_not_rated_changes_neither_rating_nor_count(pool, result, rated):
    build.member(pool, "Ann", rating=1500, games=3)
    build.game(pool, "Ann", result, "Bob", rated=rated)
    assert pool.standings.values_list("shown", "games").get(player__name="Ann") == (1500, 3)


def test_rules_from_a_date_leave_earlier_games_as_they_were(pool):
    later = build.DAY + timedelta(days=7)
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(pool, "Cy", "1-0", "Di", later)
    gentle = PRESETS["club"](provisional_k=10)
    set_rules(pool, gentle, later)
    assert build.ratings(pool) == {"Ann": 1220, "Bob": 1180, "Cy": 1205, "Di": 1195}
    set_rules(pool, gentle, shown_on=build.DAY)
    assert not pool.rules.exclude(starts_on=None).exists()
    assert build.ratings(pool) == {"Ann": 1205, "Bob": 1195, "Cy": 1205, "Di": 1195}


def test_an_adjustment_comes_before_its_days_games(pool):
    ann = build.game(pool, "Ann", "1-0", "Bob").white
    Adjustment.objects.create(pool=pool, player=ann, day=build.DAY, points=200, reason="Too low")
    # 200 ahead expects 0.76, and 40 × 0.24 is 9.6.
    assert build.ratings(pool) == {"Ann": 1410, "Bob": 1190}


def test_an_adjustment_waits_for_the_end_of_a_monthly_period(db):
    pool = build.pool("fide", "fide")
    ann, bob = (build.member(pool, name, rating=1800, games=50) for name in ("Ann", "Bob"))
    Adjustment.objects.create(pool=pool, player=ann, day=date(2025, 3, 10), points=200)
    build.game(pool, ann, "1-0", bob, date(2025, 3, 20))
    # Rated as equals at K 20, and only then adjusted.
    assert build.ratings(pool) == {"Ann": 2010, "Bob": 1790}


def test_only_rows_that_differ_are_written(pool):
    oldest = build.game(pool, "Ann", "1-0", "Bob")
    apart = build.game(pool, "Cy", "1-0", "Di", build.DAY + timedelta(days=1))
    untouched = set(apart.rating_changes.values_list("pk"))
    oldest.result = "0-1"
    oldest.save()
    assert set(apart.rating_changes.values_list("pk")) == untouched
    assert len(untouched) == 2


def test_a_game_whose_ratings_cannot_be_written_is_not_saved(pool, monkeypatch):
    def fail(*arguments):
        raise DatabaseError

    build.game(pool, "Ann", "1-0", "Bob")
    monkeypatch.setattr(bulk, "insert", fail)
    with pytest.raises(DatabaseError):
        build.game(pool, "Ann", "0-1", "Bob")
    assert pool.games.count() == 1
    assert ledger.verify(pool) == 0


def test_verify_finds_and_rebuild_mends_a_change_made_behind_the_ledgers_back(pool):
    build.game(pool, "Ann", "1-0", "Bob")
    pool.games.update(result="0-1")
    with pytest.raises(CommandError, match="differ in ladder"):
        call_command("verify_ratings")
    call_command("rebuild_ratings", stdout=StringIO())
    assert build.ratings(pool) == {"Ann": 1180, "Bob": 1220}
    call_command("verify_ratings", stdout=StringIO())


def test_a_game_against_someone_just_rated_is_stored_as_a_fresh_replay_stores_it(db):
    pool = build.pool(preset="fide", settings={"first_rating_games": 1})
    build.member(pool, "Ann", rating=1800, games=40)
    build.game(pool, "Bob", "1/2", "Ann")
    set_rules(pool, PRESETS["fide"](first_rating_games=5), date(2025, 4, 1))
    build.game(pool, "Cy", "1/2", "Bob", date(2025, 4, 8))
    assert build.ratings(pool) == {"Ann": 1800, "Bob": 1800}
    assert ledger.verify(pool) == 0

    # As earlier versions stored it.
    for rows in (pool.rating_changes, pool.standings):
        assert rows.filter(player__name="Cy").update(memo="[[24303,1,0.5,1800.0]]") == 1
    assert ledger.verify(pool) == 2
    import_module("games.migrations.0003_whole_totals").write_totals_whole(apps, None)
    assert ledger.verify(pool) == 0
