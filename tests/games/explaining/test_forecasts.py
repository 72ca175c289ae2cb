import math
from datetime import date, timedelta
from random import Random

import pytest

from games.comparing.comparison import Verdict, compare
from games.comparing.forecasts import Forecast, Marks, forecasts
from pools.systems import PRESETS
from pools.systems.base import State
from pools.systems.club import ClubElo
from pools.systems.fixed_k import FixedK
from pools.systems.periods import Played

DAY = date(2025, 1, 1)
OPENINGS = {player: State(1700 + 20 * player, 30) for player in range(6)}


def random_games(count, seed=0):
    """Among equals, in three events that overlap."""
    luck = Random(seed)
    return [
        Played(
            DAY + timedelta(days=n),
            0,
            n,
            *luck.sample(range(6), 2),
            luck.choice([0, 0.5, 1]),
            luck.choice([None, n // 20, 100 + (n + 7) // 15]),
        )
        for n in range(count)
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_no_forecast_knows_its_own_result_or_a_later_one(preset):
    games, system = random_games(70), PRESETS[preset]()
    expected = [each.expected for each in forecasts(system, games, OPENINGS)]
    for cut in range(0, 70, 3):
        rewritten = games[:cut] + [game._replace(score=1) for game in games[cut:]]
        again = [each.expected for each in forecasts(system, rewritten, OPENINGS)]
        assert again[: cut + 1] == expected[: cut + 1]
        assert cut or again != expected


def test_a_second_game_is_predicted_from_the_first():
    games = [Played(DAY, n, n, 0, 1, 1) for n in range(2)]
    made = forecasts(FixedK(k=20), games, {0: State(), 1: State()})
    assert [each.expected for each in made] == pytest.approx([0.5, 1 / (1 + 10 ** (-20 / 400))])


def test_marks_by_hand():
    marks = Marks.of([Forecast(0.8, 1), Forecast(0.8, 0.5)])
    assert marks.log_loss == pytest.approx((0.22314 + (0.22314 + 1.60944) / 2) / 2, abs=1e-5)
    assert marks.brier == pytest.approx((0.04 + 0.09) / 2)
    assert marks.against(marks).margin is None


def test_a_failed_certainty_costs_much_but_not_everything():
    assert Forecast(1, 0).log_loss == pytest.approx(math.log(10_000))


def test_the_margin_is_students_t_on_twenty_runs():
    # The runs' gaps are ln 2 and 0 by turns, so their standard error is ln 2 / (2 √19).
    timid = Marks.of([Forecast(0.25, 1)] * 2 * 20)
    mixed = Marks.of(([Forecast(0.5, 1)] * 2 + [Forecast(0.25, 1)] * 2) * 10)
    gap = mixed.against(timid)
    assert gap == pytest.approx((-math.log(2) / 2, 2.861 * math.log(2) / (2 * math.sqrt(19))))
    assert gap.clearly_better
    assert timid.against(mixed).clearly_worse


def test_calibration_does_not_sort_equal_forecasts_by_their_results():
    marks = Marks.of([Forecast(0.5, n % 2) for n in range(60)])
    assert marks.calibration == [(0.5, 0.5, 20)] * 3


def test_k_is_chosen_without_the_later_half():
    # Wins by turns call for a small K, and a sudden run of wins for a large one.
    games = [Played(DAY, n, n, 0, 1, n % 2 if n < 50 else 1) for n in range(100)]
    comparison = compare(ClubElo(), games, OPENINGS)
    later = {k: trial.later.log_loss for k, trial in comparison.k_trials.items()}
    assert (comparison.chosen_k, min(later, key=later.get)) == (10, 100)


@pytest.mark.parametrize("seed", range(10))
def test_pure_luck_is_never_enough_to_tell(seed):
    assert compare(ClubElo(), random_games(200, seed), OPENINGS).verdict is Verdict.TOO_FEW
