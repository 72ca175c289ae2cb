from datetime import date

import pytest

from pools.systems.base import State
from pools.systems.fide import Fide
from pools.systems.fide_tables import difference_for, expected_hundredths

from .helpers import DAY, against, number, rate, steps_against, vectors

TABLES = vectors("fide_tables")
PERIODS = {case["id"]: case for case in vectors("fide_published_periods")["cases"]}
FIDE = Fide()


def with_k(rating, k):
    return State(rating, games=0 if k == 40 else 100, peak=2400 if k == 10 else None)


def opponents(*results):
    return [(State(rating, games=100), score) for rating, score in results]


def test_table_of_expected_scores():
    for row in TABLES["table_8_1_2"]:
        for gap in range(row["lo"], (row["hi"] or 2000) + 1):
            assert expected_hundredths(gap) == row["pd_higher"]
            assert expected_hundredths(-gap) == row["pd_lower"]


def test_table_of_rating_differences():
    assert [{"p": p, "dp": difference_for(p)} for p in range(101)] == TABLES["table_8_1_1"]


@pytest.mark.parametrize("case", vectors("fide_single_games")["cases"])
def test_single_games(case):
    own = with_k(case["rating"], case["k"])
    new = against(FIDE, own, opponents((case["opponent"], case["score"])))
    assert new.rating == case["rating"] + case["change"]


def published_games(case):
    """(opponent, score) for each game, keeping the gap that FIDE used.

    FIDE rates an event from the list in force when it began, which may not be the latest.
    """
    return [
        (opponent + case["previous_rating"] - event["rating"], score)
        for event in case["tournaments"]
        for opponent, score, _hundredths in event["games"]
    ]


# F-P02 is set aside: FIDE's figure spans two lists and is rounded event by event, to 2406. With
# one rounding a period, as the regulations have it, the same games give 2405.
@pytest.mark.parametrize("name", ["F-P01", "F-P03", "F-P04", "F-P05"])
def test_published_periods(name):
    case = PERIODS[name]
    own = with_k(case["previous_rating"], case["list_k"])
    new = against(FIDE, own, opponents(*published_games(case)))
    assert new.rating == case["published_new_rating"]


@pytest.mark.parametrize("case", PERIODS.values(), ids=PERIODS)
def test_receipts_show_the_figure_that_fide_published_for_each_game(case):
    working = {}
    own = with_k(case["previous_rating"], case["list_k"])
    against(FIDE, own, opponents(*published_games(case)), working=working)
    shown = [round(100 * number(step.value)) for step in working[0] if step.opponent]
    assert shown == [game[2] for event in case["tournaments"] for game in event["games"]]


@pytest.mark.parametrize(
    ("own", "k"),
    [
        (State(2000, games=29), 40),
        (State(2000, games=30), 20),
        (State(2000, games=99, birth_year=DAY.year - 18), 40),
        (State(2000, games=99, birth_year=DAY.year - 19), 20),
        (State(2000, games=99, birth_year=DAY.year - 15, peak=2300), 20),
        (State(2399, games=99), 20),
        (State(2400, games=5), 10),
        (State(2000, games=99, peak=2400), 10),
    ],
)
def test_k(own, k):
    assert against(FIDE, own, opponents((own.rating, 1))).rating == own.rating + k / 2


def test_the_gap_is_uncapped_from_2650():
    assert against(FIDE, State(2649, 99), opponents((1500, 0))).rating == 2649 - 9
    assert against(FIDE, State(2650, 99), opponents((1500, 0))).rating == 2650 - 10


@pytest.mark.parametrize("case", vectors("fide_initial_rating")["cases"])
def test_published_first_rating(case):
    rated = against(FIDE, State(), opponents(*case["games"]))
    assert (rated.rating, rated.games) == (case["published_rating"], 5)
    assert steps_against(FIDE, rated, opponents((1900, 1)))["K"].value == str(case["published_k"])


@pytest.mark.parametrize(
    ("day", "rating"), [(date(2027, 7, 31), 1800), (date(2027, 8, 1), None)], ids=["26", "27"]
)
def test_games_wait_26_months_for_a_first_rating(day, rating):
    waiting = against(FIDE, State(), opponents((1800, 0.5)) * 4)
    assert waiting.rating is None
    assert against(FIDE, waiting, opponents((1800, 0.5)), day).rating == rating


def test_only_the_first_scoreless_event_is_set_aside():
    first = against(FIDE, State(), opponents((1800, 0)) * 5)
    assert (first.rating, first.games) == (None, 0)
    # One point from seven is .14, which the table makes −309.
    assert against(FIDE, first, opponents((1800, 0)) * 5).rating == 1491


def test_a_scoreless_first_event_is_set_aside_within_its_month():
    results = [(0, 1, 0, 7)] * 3 + [(0, 1, 0.5, 8)] * 5
    assert rate(FIDE, {0: State(), 1: State(1800)}, results)[0].rating == 1800


def test_a_first_rating_is_from_1400_to_2200():
    assert against(FIDE, State(), opponents((2500, 1)) * 5).rating == 2200
    assert against(FIDE, State(), opponents((1400, 0.5), *[(1400, 0)] * 4)).rating is None


def test_games_against_the_unrated_do_not_count():
    assert rate(FIDE, {1: State(1800), 2: State()}, [(1, 2, 1)]).keys() == {2}
    assert rate(FIDE, {1: State(), 2: State()}, [(1, 2, 1)]) == {}


def test_falling_under_1400_is_no_way_back_to_the_starting_rating():
    system = Fide(start=1500)
    assert system.prepare(State(), DAY).rating == 1500
    fallen = against(system, State(1405, games=99), opponents((1405, 0)))
    assert system.prepare(fallen, DAY).rating is None
    assert against(system, fallen, opponents((1800, 0.5)) * 5).rating == 1800
