import pytest

from pools.systems.base import State
from pools.systems.uschess import USChess
from pools.systems.uschess_formulas import (
    PastResults,
    PlayerEvent,
    effective_games,
    special,
    standard,
)

from .helpers import DAY, against, number, rate, steps_against, vectors

EXAMPLES = vectors("uschess_examples")
SPECIAL = vectors("uschess_special_derived")
US = USChess()


def entry(prior, weight, opponents, score, history=PastResults.MIXED):
    return PlayerEvent(prior, weight, history, range(len(opponents)), score)


def standard_steps(player, strengths, threshold=10):
    steps = []
    standard(player, strengths, threshold, steps)
    return {str(step.label): number(step.value) for step in steps}


@pytest.mark.parametrize("case", EXAMPLES["effective_games"])
def test_effective_games(case):
    found = effective_games(case["rating"], case["games"])
    assert found == pytest.approx(case["expected"], abs=case["tol"])


@pytest.mark.parametrize("case", EXAMPLES["k"]["cases"])
def test_k(case):
    field = [1500] * case["m"]
    k = standard_steps(entry(1500, case["n_eff"], field, 0), field)["K"]
    assert k == pytest.approx(case["k"], abs=EXAMPLES["k"]["tol"])


@pytest.mark.parametrize("case", EXAMPLES["bonus"])
def test_published_bonus(case):
    field = case["opponents"]
    weight = effective_games(case["rating"], case["games"])
    player = entry(case["rating"], weight, field, case["score"])
    bonus = standard(player, field, case["B"]) - standard(player, field, 1000)
    assert bonus == pytest.approx(case["bonus"], abs=case["tol"])


@pytest.mark.parametrize(
    ("opponents", "bonus"), [([1, 2], False), ([1, 1, 2], True), ([1, 1, 1, 2], False)]
)
def test_a_bonus_needs_three_games_and_nobody_met_three_times(opponents, bonus):
    player = PlayerEvent(1200, 10, PastResults.MIXED, opponents, len(opponents))
    assert ("Bonus" in standard_steps(player, [1600] * len(opponents))) is bonus


@pytest.mark.parametrize("case", EXAMPLES["special"])
def test_published_special_formula(case):
    player = entry(case["rating"], case["games"], case["opponents"], case["score"])
    assert special(player, case["opponents"]) == pytest.approx(case["expected"], abs=case["tol"])


@pytest.mark.parametrize("case", SPECIAL["cases"])
def test_corners_of_the_special_formula(case):
    history = PastResults[case["history"].upper()]
    player = entry(case["prior"], case["n_eff"], case["opponents"], case["score"], history)
    found = special(player, case["opponents"])
    assert found == pytest.approx(case["expected"], abs=SPECIAL["tolerance"])


@pytest.mark.parametrize("case", EXAMPLES["peak_floor"])
def test_peak_floors(case):
    assert US.floor_from_peak(case["peak"]) == case["floor"]


def test_a_real_crosstable():
    """The table has no date or floors: B and two floors are those that fit. Ratings are rounded."""
    table = vectors("uschess_crosstable")
    states = {
        row["id"]: State(row["pre"], row["prior_games"] or 50, floor=row.get("inferred_floor"))
        for row in table["players"]
    }
    results = [
        (row["id"], opponent, score)
        for row in table["players"]
        for opponent, score in row["games"]
        if row["id"] < opponent
    ]
    after = rate(USChess(bonus_threshold=table["bonus_B"]), states, results)
    published = {row["id"]: row["post"] for row in table["players"]}
    ratings = {player: state.rating for player, state in after.items()}
    assert ratings == pytest.approx(published, abs=table["tolerance"])


@pytest.mark.parametrize(("age", "guess"), [(None, 1300), (1, 100), (10, 500), (60, 1300)])
def test_a_newcomer_is_first_guessed_from_their_age(age, guess):
    own = State(birth_year=age and DAY.year - age)
    assert US.prepare(own, DAY).rating is None
    assert steps_against(US, own, [(State(1500, 50), 1)])["First guess"].value == str(guess)


def test_two_newcomers():
    # Estimates 1300 ± 200; then each is 400 from the other's last figure: 1500 and 1100 again.
    after = rate(US, {1: State(), 2: State()}, [(1, 2, 1)])
    assert (after[1].rating, after[2].rating) == pytest.approx((1500, 1100))


@pytest.mark.parametrize(
    ("own", "uses_special"),
    [
        (State(1500, games=8), True),
        (State(1500, games=9), False),
        (State(1500, games=9, wins=9), True),
        (State(1500, games=9, losses=9), True),
        (State(1500, games=9, wins=8), False),
    ],
)
def test_who_gets_the_special_formula(own, uses_special):
    steps = steps_against(US, own, [(State(1500, 50), 1)])
    assert ("Second pass: Rating that fits" in steps) is uses_special


@pytest.mark.parametrize(
    ("own", "floor"),
    [
        (State(1705, 50, peak=1941), 1700),
        (State(1505, 50, floor=1500), 1500),
        (State(1400, 50, floor=1500), 1400),
        (State(140, 50, wins=3, draws=2, memo="4"), 100 + 12 + 4 + 5),
        (State(160, 50, wins=30), 150),
    ],
)
def test_floors_stop_three_losses(own, floor):
    assert against(US, own, [(State(own.rating, 50), 0)] * 3).rating == floor


def test_only_an_established_rating_is_a_peak():
    assert against(US, State(1900, games=24), [(State(1900, 50), 0)]).peak is None
    established = against(US, State(1900, games=25), [(State(1900, 50), 0)])
    assert established.peak == established.rating < 1900


def test_an_opening_rating_without_a_count_of_games_rests_on_ten():
    bare, counted = State(2000), State(2000, games=10)
    for _event in range(3):
        bare, counted = (against(US, own, [(State(1200, 50), 1)]) for own in (bare, counted))
        assert bare.rating == counted.rating > 2000
    assert bare.games == 3
