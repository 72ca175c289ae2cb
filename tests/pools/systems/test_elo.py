from datetime import timedelta

import pytest

from pools.systems.base import State, round_half_away
from pools.systems.casual import Casual
from pools.systems.club import ClubElo
from pools.systems.fixed_k import FixedK

from .helpers import DAY, against, rate, steps_against, vectors

ELO = vectors("elo")


def after(system, own, opponent, score):
    return against(system, own, [(State(opponent, games=99), score)]).rating


@pytest.mark.parametrize(("exact", "rounded"), [(0.5, 1), (2.5, 3), (-2.5, -3), (-0.49, 0)])
def test_halves_round_away_from_zero(exact, rounded):
    assert round_half_away(exact) == rounded


@pytest.mark.parametrize("case", ELO["expected_score"])
def test_published_expected_scores(case):
    expected = ClubElo().expected(State(1500 + case["gap"]), State(1500))
    assert expected == pytest.approx(case["expected"], abs=0.005)


@pytest.mark.parametrize("case", ELO["club"])
def test_the_worked_example(case):
    own = State(case["rating"], case["games"])
    assert after(ClubElo(), own, case["opponent"], case["score"]) == case["new"]


@pytest.mark.parametrize("case", ELO["fixed_k"] + ELO["goldtoken_k32"])
def test_published_changes_under_one_k(case):
    new = after(FixedK(k=case["k"]), State(1500), 1500 - case["gap"], case["score"])
    assert new == 1500 + case["change"]


@pytest.mark.parametrize(
    ("system", "rating", "earlier_games", "k"),
    [
        (ClubElo(), 1500, 24, 40),
        (ClubElo(), 1500, 25, 32),
        (ClubElo(), 2200, 24, 40),
        (ClubElo(), 1599, 25, 32),
        (ClubElo(), 1600, 25, 24),
        (ClubElo(), 1999, 25, 24),
        (ClubElo(), 2000, 25, 16),
        (ClubElo(provisional_games=0), 1500, 0, 32),
        (Casual(), 1500, 20, 32),
        (Casual(), 2099, 20, 32),
        (Casual(), 2100, 20, 24),
        (Casual(), 2400, 20, 16),
    ],
)
def test_beating_an_equal_gains_half_of_k(system, rating, earlier_games, k):
    assert after(system, State(rating, earlier_games), rating, 1) == rating + k / 2


def test_a_first_game_starts_both_records():
    assert rate(ClubElo(), {1: State(), 2: State(birth_year=2010)}, [(1, 2, 1)]) == {
        1: State(1220, games=1, wins=1, peak=1220, last_played=DAY),
        2: State(1180, games=1, losses=1, peak=1200, last_played=DAY, birth_year=2010),
    }


@pytest.mark.parametrize(
    ("rating", "score", "new"), [(105, 0, 100), (100, 0, 100), (50, 0, 50), (50, 1, 70)]
)
def test_the_floor_stops_a_fall_and_lifts_nobody(rating, score, new):
    assert after(ClubElo(), State(rating), rating, score) == new


def test_plain_elo_has_no_floor():
    assert after(FixedK(), State(5), 5, 0) == -5


def test_an_adjustment_stops_at_the_floor():
    assert ClubElo().adjust(State(150), -80).rating == 100
    assert ClubElo().adjust(State(150), 80).rating == 230


def test_a_peak_floor_holds_only_when_it_is_on():
    fallen = State(1555, games=50, peak=1750)
    assert after(ClubElo(), fallen, 1555, 0) == 1539
    assert after(ClubElo(peak_floor=200), fallen, 1555, 0) == 1550


DECAYING = ClubElo(decay_points=10, decay_grace_days=90, decay_limit=35)


@pytest.mark.parametrize(
    ("system", "days", "rating"),
    [
        (ClubElo(), 9999, 1500),
        (DECAYING, 119, 1500),
        (DECAYING, 120, 1490),
        (DECAYING, 180, 1470),
        (DECAYING, 9999, 1465),
        (ClubElo(decay_points=10, peak_floor=15), 9999, 1485),
    ],
)
def test_decay(system, days, rating):
    idle = State(1500, games=50, last_played=DAY - timedelta(days))
    assert system.prepare(idle, DAY).rating == rating


def test_a_receipt_shows_the_decay_that_a_game_started_from():
    idle = State(1500, games=50, last_played=DAY - timedelta(180))
    step = steps_against(DECAYING, idle, [(State(1500), 1)])["Rating before"]
    assert (step.formula, step.value) == ("1500 − 30", "1470")
    assert "180 days" in str(step.why)
    assert against(DECAYING, idle, [(State(1470), 1)]).memo == ""


@pytest.mark.parametrize("case", ELO["casual_provisional"])
def test_the_published_casual_example(case):
    assert after(Casual(), State(case["rating"]), case["opponent"], case["score"]) == case["new"]


@pytest.mark.parametrize(
    ("opponent", "steps"), [(1499, [30, -20, -50]), (1500, [40, 0, -40]), (1501, [50, 20, -50])]
)
def test_casual_fixed_steps_last_to_the_twentieth_game(opponent, steps):
    own = State(1500, games=19)
    assert [after(Casual(), own, opponent, score) - 1500 for score in (1, 0.5, 0)] == steps


def test_casual_leaves_a_mismatch_unrated():
    assert against(Casual(), State(1500), [(State(1900), 1)]).games == 1
    assert rate(Casual(), {1: State(1500), 2: State(1901)}, [(1, 2, 1)]) == {}
    assert "400 points" in str(Casual().why_unrated(State(1500), State(1901)))


def test_casual_limits_a_change():
    assert after(Casual(k_bands=((0, 200),)), State(1500, games=20), 1500, 0) == 1450
