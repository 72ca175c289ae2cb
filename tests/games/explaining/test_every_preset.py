"""An organizer's and a reader's pages, under each of the presets."""

import re
from datetime import date
from uuid import uuid4

import pytest

from games import ledger
from games.models import Event
from games.results import Result
from games.views.rules import as_typed
from pools.models import Pool
from pools.systems import PRESETS
from tests import build
from tests.pools.systems.helpers import vectors

from .clubs import RESULT_OF, load
from .test_comparing import sent

OPENINGS = {"Ann": 1800, "Bob": 1700, "Cy": 1650}
JANUARY, FEBRUARY, MARCH = (date(2025, month, 10) for month in (1, 2, 3))
GAMES = [
    (JANUARY, "Ann", Result.WHITE, "Bob"),
    (JANUARY, "Cy", Result.WHITE, "Ann"),
    (MARCH, "Bob", Result.DRAW, "Cy"),
    (MARCH, "Bob", Result.WHITE, "Ann"),
]
WITH_DEVIATIONS = ("glicko", "glicko2", "lichess")


def club(slug, preset, games):
    pool = build.pool(slug, preset)
    for name, rating in OPENINGS.items():
        build.member(pool, name, rating=rating, games=40, deviation=80)
    load(pool, games)
    return pool


@pytest.fixture(params=build.some_quick(PRESETS, "glicko2", "uschess"))
def preset(request):
    return request.param


@pytest.fixture
def pool(db, preset):
    return club("ladder", preset, GAMES)


def entry(day, white, result, black):
    row = {"form-0-white": white, "form-0-black": black, "form-0-result": result.value}
    return {"date": day, "ticket": uuid4(), "form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0, **row}


def foretold(response):
    return {move.player.name: move.new for move in response.context["preview"].moves}


def test_entry(pool, preset, as_organizer):
    game = (date(2025, 4, 1), "Cy", Result.WHITE, "Bob")
    before = build.ratings(pool)["Cy"]
    page = build.text(as_organizer.post("/pools/ladder/enter/", entry(*game), follow=True))
    after = build.ratings(club("twin", preset, [*GAMES, game]))["Cy"]
    assert f"{before} → {after} +{after - before}" in page


def test_backdating(pool, preset, as_organizer):
    game = (FEBRUARY, "Cy", Result.WHITE, "Bob")
    expected = build.ratings(club("twin", preset, [*GAMES[:2], game, *GAMES[2:]]))
    preview = as_organizer.post("/pools/ladder/enter/", entry(*game))
    assert build.ratings(pool) != expected
    assert build.ratings(pool) | foretold(preview) == expected
    build.confirm(as_organizer, "/pools/ladder/enter/", entry(*game))
    assert build.ratings(pool) == expected


def test_correction(pool, preset, as_organizer):
    mended = [(JANUARY, "Ann", Result.BLACK, "Bob"), *GAMES[1:]]
    expected = build.ratings(club("twin", preset, mended))
    address = f"{pool.games.first().get_absolute_url()}correct/"
    data = {"white": "Ann", "black": "Bob", "result": Result.BLACK, "date": JANUARY}
    assert build.ratings(pool) | foretold(as_organizer.post(address, data)) == expected
    build.confirm(as_organizer, address, data)
    assert build.ratings(pool) == expected


def test_switching_to_it(db, preset, as_admin):
    pool = club("ladder", "club" if preset == "glicko" else "glicko", GAMES)
    expected = build.ratings(club("twin", preset, GAMES))
    address, data = f"/pools/ladder/rules/?preset={preset}", sent(as_typed(pool, PRESETS[preset]()))
    assert build.ratings(pool) | foretold(as_admin.post(address, data)) == expected
    build.confirm(as_admin, address, data)
    assert (Pool.objects.get(pk=pool.pk).system.key, build.ratings(pool)) == (preset, expected)


def test_a_leaderboard_as_of_february(pool, preset, as_visitor):
    page = build.text(as_visitor.get("/pools/ladder/", {"as_of": FEBRUARY}))
    for name, rating in build.ratings(club("twin", preset, GAMES[:2])).items():
        assert re.search(rf"{name} \S+ · 10 Jan 2025 {rating} ", page)
    assert ("±" in page.replace("±0", "")) == (preset in WITH_DEVIATIONS)


def test_a_history_adds_up(pool, preset, as_visitor):
    response = as_visitor.get(f"/pools/ladder/players/{build.player('Ann').pk}/")
    changes = [entry.change.points or 0 for entry in response.context["history"].entries]
    assert len(changes) == 3
    assert OPENINGS["Ann"] + sum(changes) == build.ratings(pool)["Ann"]
    assert ('class="band"' in response.text) == (preset in WITH_DEVIATIONS)


def test_a_receipt_ends_at_the_stored_rating(pool, as_visitor):
    response = as_visitor.get(pool.games.last().get_absolute_url())
    for side in response.context["receipt"].sides:
        steps = [step for step, _opponent in side.steps]
        assert steps[-1].value == str(build.ratings(pool)[side.player.name])
        assert all(step.formula in build.text(response) for step in steps)


@pytest.mark.parametrize("preset", ["uschess"])
def test_a_receipt_for_several_games_says_whose_and_when(pool, as_visitor):
    page = build.text(as_visitor.get(pool.games.last().get_absolute_url()))
    assert "one of 2 games on 10 Mar 2025" in page
    assert "Expected score against Cy" in page
    debut = build.game(pool, "Dot", Result.DRAW, "Ann", day=date(2025, 4, 1))
    page = build.text(as_visitor.get(debut.get_absolute_url()))
    assert f"Dot White first rating {build.ratings(pool)['Dot']}" in page


def test_the_explanation_is_whole(pool, as_visitor):
    response = as_visitor.get("/pools/ladder/how-ratings-work/")
    page = build.text(response)
    for question in ("for a win?", "barely move?", "federation rating different?", "newcomer rise"):
        assert question in page
    assert 'class="step-formula"' in response.text.partition('id="season"')[0]
    assert not any(junk in page for junk in ("{", " None.", "Words("))


@pytest.mark.parametrize(
    ("preset", "opening", "tell"), [("fide", 1600, "junior"), ("uschess", None, "First guess 450")]
)
def test_public_pages_say_nothing_of_age(pool, as_visitor, as_organizer, opening, tell):
    child = build.player("Dot", birth_year=2016, consent=True)
    build.member(pool, child, rating=opening, games=40 if opening else 0)
    receipt = build.game(pool, child, Result.DRAW, "Ann", day=MARCH).get_absolute_url()
    assert tell in build.text(as_organizer.get(receipt))
    for address in (receipt, f"/pools/ladder/players/{child.pk}/"):
        page = build.text(as_visitor.get(address))
        assert "Dot" in page
        assert not any(secret in page for secret in (tell, "2016", " 450"))


@pytest.mark.slow
def test_a_real_us_chess_crosstable(db):
    table = vectors("uschess_crosstable")
    pool = build.pool(preset="uschess", settings={"bonus_threshold": table["bonus_B"]})
    for row in table["players"]:
        games, floor = row["prior_games"] or 50, row.get("inferred_floor")
        build.member(pool, f"P{row['id']}", rating=row["pre"], games=games, floor=floor)
    event = Event.objects.create(pool=pool, name="Open")
    # One by one over three days, so that each game re-rates the event as it grows.
    for row in table["players"]:
        for number, (opponent, score) in enumerate(row["games"]):
            if row["id"] < opponent:
                day = date(2025, 3, 1 + number // 3)
                build.game(
                    pool, f"P{row['id']}", RESULT_OF[score], f"P{opponent}", day, event=event
                )
    published = {f"P{row['id']}": row["post"] for row in table["players"]}
    assert len(published) == 64
    assert build.ratings(pool) == pytest.approx(published, abs=1)
    assert not ledger.verify(pool)


def test_a_pool_without_draws_hears_of_none(db, preset, as_visitor):
    pool = club("squash", preset, GAMES[:2])
    pool.draws = False
    pool.save()
    game = build.game(pool, "Dot", Result.WHITE, "Ann", MARCH)
    for address in (
        "how-ratings-work/?rules=own",
        "how-ratings-work/calculator/",
        f"players/{game.black_id}/?q=dot",
        f"games/{game.pk}/",
    ):
        response = as_visitor.get(f"/pools/squash/{address}")
        page = build.text(response) + "".join(re.findall("<meta [^>]+>", response.text))
        # The season's results are drawn by lot.
        page = re.sub("drawn by lot|Draw new|Draw number", "", page)
        assert not re.findall(r"(?i).{20}(?:\bdr[ae]w|½|1, 0\.5).{20}", page)
