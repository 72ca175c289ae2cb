import re
from io import StringIO
from itertools import product
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from games.comparing import views
from games.comparing.comparison import Verdict, compare
from games.comparing.sample import Sample
from games.models import Game
from games.reading.game_files import read_games
from games.results import Result
from games.views.rules import as_typed
from pools.models import Pool
from pools.rules_form import RulesForm
from pools.systems import PRESETS
from pools.systems.base import State
from pools.systems.fixed_k import FixedK
from pools.systems.periods import Played
from tests import build

from .clubs import load, lottery

PAGE = "/pools/ladder/how-ratings-work/compare/"


def command(slug="ladder"):
    output = StringIO()
    call_command("compare_rules", slug, stdout=output)
    return output.getvalue()


@pytest.fixture
def sluggish(db):
    """Very unequal players under a K so small that their ratings barely part."""
    pool = build.pool(preset="fixed-k", settings={"k": 2})
    load(pool, lottery(400, spread=100))
    return pool


def test_international_football(pool, real_data):
    rows = read_games((real_data / "logs" / "football.csv").read_bytes()).games
    load(pool, [(row.date, row.white.name, row.result, row.black.name) for row in rows])
    report = command()
    assert "the later 24760 of 49520 games" in report
    assert re.search(r"^club +Club Elo +0\.5795 ", report, re.M)
    assert re.search(r"^K 20 +\S+ +0\.5850$", report, re.M)
    assert re.search(r"^K 40 +\S+ +0\.5804 +chosen", report, re.M)

    manual = (Path(__file__).parents[3] / "docs" / "comparing-rules.md").read_text("utf-8")
    for preset in PRESETS:
        for log_loss, brier in re.findall(rf"^{preset} .*?  (0\.\d+)  (0\.\d+)", report, re.M):
            assert re.search(rf"`{preset}`.*\| {log_loss} \| {brier} \|", manual)


def test_an_empty_pool_is_told_to_come_back(pool, as_visitor):
    assert "Too few games to tell" in build.text(as_visitor.get(PAGE))
    assert "Too few games to tell" in command()
    with pytest.raises(CommandError, match="no pool"):
        command("nowhere")


@pytest.mark.parametrize("count", [2, 3, 78])
def test_a_few_games_are_marked_but_decide_nothing(pool, as_visitor, count):
    load(pool, lottery(count, spread=400, players=3))
    page = build.text(as_visitor.get(PAGE))
    assert "Too few games to tell" in page
    assert "A coin toss too few to tell 0.6931 0.2500" in page
    assert "clearly better" not in page


def test_poor_rules_are_found_out_without_a_write(sluggish, as_visitor):
    with CaptureQueriesContext(connection) as queries:
        response = as_visitor.get(PAGE)
    assert all(query["sql"].startswith("SELECT") for query in queries)
    page = build.text(response)
    assert "clearly better than this pool's rules" in page
    assert "Plain Elo, as set here in use here" in page
    assert "Preview" not in page
    assert len(response.context["chart"].dots()) == 20
    assert str(response.context["comparison"].conclusion) in command()


def test_an_admin_previews_the_best_and_is_then_told_to_keep_it(sluggish, as_admin):
    context = as_admin.get(PAGE).context
    best, before = context["comparison"].best.system, build.ratings(sluggish)
    address, typed = f"/pools/ladder/rules/?preset={best.key}", sent(context["adoption"])
    assert "This would move 12 ratings" in build.text(as_admin.post(address, typed))
    assert build.ratings(sluggish) == before
    build.confirm(as_admin, address, typed)
    assert Pool.objects.get().system == best
    assert "Keep the rules you have" in build.text(as_admin.get(PAGE))


def sent(pairs):
    data = QueryDict(mutable=True)
    for name, value in pairs:
        data.appendlist(name, str(value))
    return dict(data.lists())


@pytest.mark.parametrize("preset", PRESETS)
def test_any_preset_can_be_sent_to_the_rules_page(pool, rf, preset):
    system = PRESETS[preset]()
    form = RulesForm(rf.post("/", sent(as_typed(pool, system))).POST, pool, system)
    assert form.is_valid()
    assert form.system == system


def test_only_games_that_count_are_compared(pool):
    counted = [build.game(pool, "Ann", Result.DRAW, "Bob").pk for _ in range(2)]
    build.game(pool, "Ann", Result.WHITE_FORFEIT_WIN, "Bob")
    build.game(pool, "Ann", Result.WHITE, "Bob", rated=False)
    build.game(pool, "Ann", Result.WHITE, "Bob", voided=True)
    assert [game.id for game in Sample.of(pool).games] == counted


def test_a_correction_shows_at_once(sluggish, as_visitor):
    before = as_visitor.get(PAGE).context["comparison"].own.marks.log_loss
    game = Game.objects.last()
    game.result = Result.DRAW
    game.save()
    assert as_visitor.get(PAGE).context["comparison"].own.marks.log_loss != before


def test_only_organizers_can_ask_for_more_games(pool, as_visitor, as_organizer, monkeypatch):
    monkeypatch.setattr(views, "MOST_GAMES", 10)
    monkeypatch.setattr(views, "MOST_GAMES_ON_REQUEST", 20)
    load(pool, lottery(30, spread=50))
    ids = list(pool.games.values_list("pk", flat=True))
    for client, count in ((as_visitor, 10), (as_organizer, 20)):
        response = client.get(PAGE + "?more")
        assert [game.id for game in response.context["sample"].games] == ids[-count:]
        assert "older games are left out" in build.text(response)
    assert "the later 15 of 30 games" in command()


def test_no_figure_depends_on_a_birth_year(pool, as_visitor):
    load(pool, lottery(20, spread=100, players=4))
    before = build.text(as_visitor.get(PAGE))
    child = build.player("Player 0")
    child.birth_year = 2012
    child.save()
    assert build.text(as_visitor.get(PAGE)) == before


def test_the_verdict_never_contradicts_the_table():
    verdicts = set()
    for seed, spread, k in product(range(3), (0, 25, 60), (2, 32, 200)):
        games = [
            Played(day, 0, n, int(white[7:]), int(black[7:]), int(result == Result.WHITE))
            for n, (day, white, result, black) in enumerate(lottery(120, spread, seed=seed))
        ]
        comparison = compare(FixedK(k=k), games, dict.fromkeys(range(12), State()))
        marked = [each for each in comparison.contenders if each.gap and each.gap.clearly_better]
        conclusion = str(comparison.conclusion)
        assert ("clearly better" in conclusion) == bool(marked)
        assert not marked or any(conclusion.startswith(str(each.name)) for each in marked)
        verdicts.add(comparison.verdict)
    assert {Verdict.TOO_FEW, Verdict.OVERSURE, Verdict.CHANGE} <= verdicts
