import math
from datetime import date, timedelta

import pytest

from pools.systems.base import State
from pools.systems.glicko import Glicko
from pools.systems.glicko2 import Glicko2
from pools.systems.lichess import Lichess

from .helpers import DAY, against, number, rate, steps_against, vectors

PAPERS = vectors("glicko_papers")


def player(rating, deviation, volatility=None, **more):
    return State(rating, deviation=deviation, volatility=volatility, **more)


def papers_games(paper):
    return [(player(rating, deviation), score) for rating, deviation, score in paper["games"]]


@pytest.mark.parametrize("system", [Glicko(), Glicko2()], ids=lambda system: system.key)
def test_the_examples_in_glickmans_papers(system):
    paper = PAPERS[system.key]
    new = against(system, player(paper["rating"], paper["rd"]), papers_games(paper))
    found = {"rating": new.rating, "rd": new.deviation, "volatility": new.volatility}
    for name in found.keys() & paper["published"].keys():
        assert found[name] == pytest.approx(paper["published"][name], abs=paper["tolerance"][name])
        assert found[name] == pytest.approx(paper["derived_full_precision"][name], abs=1e-7)


def test_a_glicko_receipt_shows_the_papers_own_figures():
    paper, working = PAPERS["glicko"], {}
    against(Glicko(), player(1500, 200), papers_games(paper), working=working)
    for name, label in [("g", "Weight"), ("E", "Expected score"), ("d2", "Information")]:
        shown = [number(step.value) for step in working[0] if str(step.label) == label]
        found = Glicko.scale**2 / shown[0] if name == "d2" else shown
        assert found == pytest.approx(paper["published"][name], abs=paper["tolerance"][name] * 1.01)


@pytest.mark.parametrize(
    ("system", "day", "deviation"),
    [
        (Glicko(), date(2025, 6, 30), 50),
        (Glicko(), date(2025, 7, 1), math.sqrt(50**2 + 34.6**2)),
        (Glicko(), date(2026, 6, 1), math.sqrt(50**2 + 12 * 34.6**2)),
        (Glicko(), date(2125, 1, 1), 350),
        (Glicko2(), date(2025, 7, 31), 50),
        (Glicko2(), date(2025, 9, 1), math.sqrt(50**2 + 2 * (0.06 * 173.7178) ** 2)),
        (Glicko2(), date(2525, 1, 1), 350),
        (Lichess(), DAY, 50),
        (Lichess(), date(2025, 6, 25), math.sqrt(50**2 + 10 * 0.21436 * (0.06 * 173.7178) ** 2)),
        (Lichess(), date(2125, 1, 1), 500),
    ],
)
def test_time_away_widens_the_deviation_and_leaves_the_rating(system, day, deviation):
    prepared = system.prepare(player(1700, 50, 0.06, last_played=DAY), day)
    assert (prepared.rating, prepared.deviation) == pytest.approx((1700, deviation))


def test_a_receipt_shows_what_time_away_did():
    away = player(1700, 50, last_played=DAY - timedelta(days=31))
    step = steps_against(Glicko(), away, [(State(), 1)])["Deviation by now"]
    assert step.formula == "√(50² + 34.6² × 1)"
    assert "1 month since" in str(step.why)


def test_glicko_keeps_a_deviation_of_30():
    assert against(Glicko(), player(1500, 30), [(player(1500, 30), 0.5)] * 9).deviation == 30


@pytest.mark.parametrize("case", vectors("lichess_scalachess")["cases"])
def test_lichess_own_test_suite(case):
    """It tests the bare update: no gain factor, and none of the limits."""
    bare = Lichess(
        advantage=case["colour_advantage"], gain_factor=1, min_deviation=1, max_volatility=1
    )
    states = {side: player(*case[side]) for side in ("white", "black")}
    after = rate(bare, states, [("white", "black", case["white_score"])])
    for side, expected in case["expected"].items():
        new = after[side]
        found = {"rating": new.rating, "rd": new.deviation, "volatility": new.volatility}
        for name, (value, tolerance) in expected.items():
            assert found[name] == pytest.approx(value, abs=tolerance)


@pytest.mark.parametrize("case", vectors("lichess_real_game")["cases"])
def test_a_real_lichess_game_between_newcomers(case):
    system = Lichess(advantage=case["colour_advantage"], gain_factor=case["gain_factor"])
    after = rate(system, {1: State(), 2: State()}, [(1, 2, case["white_score"])])
    assert system.shown(after[1].rating) - 1500 == case["white_diff"]
    assert system.shown(after[2].rating) - 1500 == case["black_diff"]


def test_lichess_limits():
    system = Lichess()
    assert against(system, State(), [(player(3000, 45), 1)]).rating == 1500 + 700
    assert against(system, State(450), [(State(450), 0)]).rating == 400
    assert against(system, player(1500, 45), [(player(1500, 45), 0.5)]).deviation == 45
    assert against(system, player(1500, 45, 0.1), [(player(2500, 45), 1)]).volatility == 0.1


def test_lichess_is_provisional_from_a_deviation_of_110():
    assert Lichess().is_provisional(player(1500, 110))
    assert not Lichess().is_provisional(player(1500, 109.9))
