from statistics import fmean

import pytest

from pools.simulation import draw_results
from pools.systems import PRESETS
from tests import build

from .clubs import RESULT_OF, load

PAGE = "/pools/ladder/how-ratings-work/"
STRENGTHS = [1750, 1600, 1400, 1250]


def season(client, query=""):
    return client.get(PAGE + query).context["season"]


def results(played):
    return [(row.white.name, row.result, row.black.name) for row in reversed(played.rows)]


@pytest.mark.parametrize("draws", [True, False])
def test_results_follow_the_strengths(draws):
    games = draw_results([1700, 1500, 1500, 1500], 24_000, seed=1, draws=draws)
    scores = [game.score for game in games if game.white == 0]
    assert fmean(scores) == pytest.approx(0.76, abs=0.02)
    assert (0.5 in scores) == draws


def test_the_usual_season(pool, as_visitor):
    page = build.text(as_visitor.get(PAGE))
    assert "Game 48 of 48" in page
    # Pinned, so that a link which someone has shared keeps showing the same season.
    assert "Alba 1750 1681 1575 Bruno 1600 1586 1528 Cleo 1400 1406 1469 Dara 1250 1327" in page


def test_the_first_steps_by_hand(pool, as_visitor):
    start = build.text(as_visitor.get(PAGE + "?step=0"))
    assert "Before the first game" in start
    assert "Alba 1750 1500 1500" in start
    first = build.text(as_visitor.get(PAGE + "?step=1"))
    assert "Alba 1750 1520 1505" in first
    assert "1 Alba 1500 → 1520 +20 1–0 Dara 1500 → 1480 −20 0.50 40 × (1 − 0.5) = +20.0" in first


def test_only_a_new_draw_or_new_strengths_change_the_results(pool, as_visitor):
    usual = season(as_visitor)
    assert results(season(as_visitor, "?k=10&rules=glicko")) == results(usual)
    assert results(season(as_visitor, "?games=100"))[:48] == results(usual)
    assert results(season(as_visitor, usual.redraw())) != results(usual)
    assert results(season(as_visitor, "?a=1000")) != results(usual)


def test_links_keep_the_readers_choices(pool, as_visitor):
    start = season(as_visitor, "?k=17&seed=5&b=1999&games=20&step=0")
    stepped = season(as_visitor, start.moves()[2].query)
    assert stepped.form.values == start.form.values | {"step": 1}


def test_a_master_among_beginners_falls_far_short(pool, as_visitor):
    played = season(as_visitor, season(as_visitor).scenes()[2].query)
    _name, strength, (rating, _slower) = next(played.standings())
    assert strength == 2400
    assert 1700 < rating < 1900
    assert played.master_falls_short
    assert not season(as_visitor, played.form.query(k=400, games=240)).master_falls_short


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))
@pytest.mark.parametrize("step", [9, 48])
def test_it_is_rated_as_a_real_pool_would_be(as_visitor, preset, step):
    pool = build.pool(preset=preset)
    for player in range(4):
        build.member(pool, f"P{player}", rating=1500)
    games = draw_results(STRENGTHS, step, seed=1, draws=True)
    load(pool, [(g.day, f"P{g.white}", RESULT_OF[g.score], f"P{g.black}") for g in games])
    shown = season(as_visitor, f"?rules=own&step={step}").run.ratings[step]
    assert shown == [build.ratings(pool).get(f"P{player}") for player in range(4)]


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))
def test_the_largest_and_smallest_seasons(pool, as_visitor, preset):
    for games in (1, 240):
        query = f"?rules={preset}&games={games}&k=400&beside=1&a=3000&b=100&step={10**30}"
        page = build.text(as_visitor.get(PAGE + query))
        assert f"Game {games} of {games}" in page
        assert "None" not in page


@pytest.mark.parametrize("bad", ["games=1000000", "k=0", "a=x", "seed=-1", "rules=go", "k="])
def test_a_bad_value_is_marked_and_the_rest_are_kept(pool, as_visitor, bad):
    response = as_visitor.get(f"{PAGE}?{bad}&beside=12")
    assert "invalid-feedback" in response.text
    assert "Game 48 of 48" in build.text(response)
    assert "Plain Elo, K 12" in build.text(response)


def test_htmx_gets_the_season_alone(pool, as_visitor):
    response = as_visitor.get(PAGE + "?step=3", headers={"HX-Request": "true"})
    assert response.text.startswith('<section id="season"')
    assert "HX-Request" in response["Vary"]
