"""What holds for every preset, under any settings that a pool can save."""

import json
import math
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pools.systems import PRESETS
from pools.systems.base import State
from pools.systems.periods import Played, periods
from pools.systems.settings import Bands, Choice, SettingError
from pools.systems.words import Example
from tests import build

from .helpers import assert_adds_up, number, text_of

PLAYERS = range(4)
every_preset = pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
some_presets = pytest.mark.parametrize("key", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))


def between(low, high, numbers=st.floats):
    return st.sampled_from([low, high]) | numbers(low, high)


def values_of(setting):
    if isinstance(setting, Choice):
        return st.sampled_from(list(setting.options))
    if isinstance(setting, Bands):
        k = between(1, 400, st.integers)
        higher = st.dictionaries(st.integers(1, 5000), k, max_size=3)
        return st.builds(lambda first, rest: [(0, first), *rest.items()], k, higher)
    values = between(setting.low, setting.high, st.integers if setting.whole else st.floats)
    return values | st.none() if setting.optional else values


@st.composite
def systems(draw, preset):
    optional = {key: values_of(setting) for key, setting in preset.declared().items()}
    chosen = draw(st.fixed_dictionaries({}, optional=optional))
    while True:
        try:
            return preset.from_settings(chosen)
        except SettingError as error:
            # Two settings contradict each other; the defaults never do.
            del chosen[error.key if error.key in chosen else next(iter(chosen))]


ratings = st.none() | between(0, 5000, st.integers) | st.integers(1400, 1800)
# The lambda stops Hypothesis from inventing the fields that an opening does not have.
openings = st.builds(
    lambda **opening: State(**opening),
    rating=ratings,
    games=st.integers(0, 300),
    peak=ratings,
    floor=ratings,
    deviation=st.none() | between(1, 1000),
    volatility=st.none() | between(0.001, 1),
    birth_year=st.none() | st.integers(1900, 2100),
)
# Days since the last, the two players, the score, and how many times it happened.
matches = st.tuples(
    st.sampled_from([0, 0, 1, 40, 4000]),
    st.permutations(PLAYERS),
    st.sampled_from([0, 0.5, 1]),
    st.sampled_from([1, 1, 1, 12]),
)


def games_from(matches):
    day, games = date(2020, 1, 1), []
    for days, (white, black, *_others), score, times in matches:
        day += timedelta(days)
        for n in range(len(games), len(games) + times):
            games.append(Played(day, n, n, white, black, score))
    return games


def rated_periods(data, preset):
    """Each period of a made-up history: the system, its games, and the states before it."""
    system = data.draw(systems(preset))
    states = {player: data.draw(openings) for player in PLAYERS}
    for period in periods(games_from(data.draw(st.lists(matches, max_size=8))), system.unit):
        before = {player: system.prepare(states[player], period[-1].day) for player in PLAYERS}
        yield system, period, before
        states |= system.rate(period, before)


@some_presets
@settings(max_examples=60)
@given(data=st.data())
def test_states_stay_sound(key, data):
    for system, period, before in rated_periods(data, PRESETS[key]):
        assert 0 <= system.expected(before[0], before[1]) <= 1
        for player, new in system.rate(period, before).items():
            old = before[player]
            assert sum(new[2:5]) - sum(old[2:5]) == new.games - old.games
            assert (new.floor, new.birth_year) == (old.floor, old.birth_year)
            numbers = [new.rating, new.peak, new.deviation, new.volatility]
            assert all(math.isfinite(each) for each in numbers if each is not None)
            if new.rating is not None:
                assert new.rating - 30 <= system.adjust(new, -30).rating <= new.rating
                assert system.adjust(new, 30).rating == new.rating + 30


@some_presets
@settings(max_examples=40)
@given(data=st.data())
def test_receipts_add_up_and_end_at_the_new_rating(key, data):
    for system, period, before in rated_periods(data, PRESETS[key]):
        working = {}
        after = system.rate(period, before, working)
        assert after == system.rate(period, before)
        assert working.keys() == after.keys()
        for player, steps in working.items():
            for step in steps:
                assert "{" not in f"{step.label}{step.why}"
                if step.formula:
                    assert_adds_up(step)
            if after[player].rating is not None:
                assert number(steps[-1].value) == system.shown(after[player].rating)


@every_preset
@settings(max_examples=25)
@given(data=st.data())
def test_the_explanation_answers_members_questions(preset, data):
    sections = data.draw(systems(preset)).explain()
    keys = [section.key for section in sections]
    assert keys[0] == "short"
    assert len(set(keys)) == len(keys)
    asked = {"example", "win", "barely-moved", "zero-sum", "elsewhere", "newcomer", "floor"}
    assert asked <= set(keys)
    assert "None" not in text_of(sections).replace("None of", "")
    for block in (block for section in sections for block in section.blocks):
        for _heading, steps in block.players if isinstance(block, Example) else []:
            assert not any(step.private for step in steps)


@every_preset
@settings(max_examples=15)
@given(data=st.data())
def test_settings_survive_being_stored(preset, data):
    system = data.draw(systems(preset))
    assert preset.from_settings(json.loads(json.dumps(system.settings()))) == system


@every_preset
def test_a_month_of_freak_results_stays_finite(preset):
    system = preset()
    states = {0: State(0, 99, volatility=1), 1: State(5000, 99, volatility=1)}
    games = games_from([(31, (0, 1), 1 - month % 2, 300) for month in range(6)])
    for period in periods(games, system.unit):
        before = {player: system.prepare(state, period[-1].day) for player, state in states.items()}
        states |= system.rate(period, before)
    assert all(math.isfinite(state.rating or 0) for state in states.values())
