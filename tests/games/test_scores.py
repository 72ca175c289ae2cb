"""Scores are kept and shown, typed or imported. Where there are none, 2-0 is two games."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from games.importing.models import Import
from games.importing.undoing import undo
from players.viewer import Viewer
from tests import build
from tests.tournaments import events


@pytest.fixture
def pool(db):
    return build.pool(scores=True)


@pytest.fixture
def send(pool, as_organizer):
    address = reverse("enter", args=[pool.slug])
    return lambda *rows: as_organizer.post(address, build.night(rows), follow=True)


def stored(pool):
    return [(game.white.name, game.result, game.score) for game in pool.games.all()]


def bring(pool, path, text, *options):
    path.write_text(text)
    call_command("import_games", pool.slug, path, *options, stdout=StringIO())


@pytest.mark.parametrize(
    ("typed", "result", "shown"),
    [
        ("11-7", "1-0", "11–7"),
        ("1 : 3", "0-1", "1–3"),
        ("6-4, 3-6, 7-6(5)", "1-0", "6–4 3–6 7–6(5)"),
        ("0-6 7-5 7-5", "1-0", "0–6 7–5 7–5"),
        ("2-2", "1/2", "2–2"),
        ("0-0", "1/2", "0–0"),
        ("1½-½", "1-0", "1½–½"),
        ("0", "0-1", "0–1"),
        ("+/-", "+/-", "+/−"),
    ],
)
def test_a_typed_score_says_who_won(pool, send, as_visitor, typed, result, shown):
    send(("Ann", typed, "Bob"))
    game = pool.games.get()
    assert (game.result, game.rated) == (result, True)
    assert f"Ann {shown} Bob" in build.text(as_visitor.get(game.get_absolute_url()))


def test_a_history_has_the_players_own_score_first(pool, send, as_visitor):
    send(("Ann", "11-7u", "Bob"))
    game = pool.games.get()
    assert not game.rated
    page = as_visitor.get(reverse("player", args=[pool.slug, game.black_id]))
    assert "Lost 7–11" in build.text(page)


def test_a_level_score_is_refused_where_there_are_no_draws(pool, send):
    pool.draws = False
    pool.save()
    assert "“2-2” is not a score here" in build.text(send(("Ann", "2-2", "Bob")))


def test_a_score_is_corrected_and_never_outlives_its_result(pool, as_organizer):
    game = build.game(pool, "Ann", "1-0", "Bob", score="11-7")
    address = reverse("correct_game", args=[pool.slug, game.pk])
    assert 'value="11-7"' in as_organizer.get(address).text
    form = {"white": "Ann", "black": "Bob", "result": "9-11", "date": build.DAY}
    build.confirm(as_organizer, address, build.hidden_fields(as_organizer, address) | form)
    assert stored(pool) == [("Ann", "0-1", "9-11")]
    game.refresh_from_db()
    game.result = "1-0"
    game.save()
    assert stored(pool) == [("Ann", "1-0", "")]


@pytest.mark.parametrize(
    "text",
    [
        "date,home,away,result\n2025-03-04,Ann,Bob,11-7\n2025-03-04,Cyd,Dee,9:11\n",
        "date;home;away;home score;away score\n2025-03-04;Ann;Bob;11;7\n2025-03-04;Cyd;Dee;9;11\n",
        "date,home,away,winner,score\n2025-03-04,Ann,Bob,Ann,11-7\n2025-03-04,Cyd,Dee,Dee,11-9\n",
        "date,home,away,result,score\n2025-03-04,Ann,Bob,1-0,11-7\n2025-03-04,Cyd,Dee,0-1,9-11\n",
    ],
)
def test_a_files_scores_are_kept_in_any_pool(db, tmp_path, text):
    pool = build.pool()
    bring(pool, tmp_path / "games.csv", text)
    assert stored(pool) == [("Ann", "1-0", "11-7"), ("Cyd", "0-1", "9-11")]


@pytest.mark.parametrize("kind", ["csv", "pgn", "xlsx"])
def test_scores_survive_a_download(pool, as_organizer, tmp_path, kind):
    build.game(pool, "Ann", "1-0", "Bob", score="6-4 3-6 7-5")
    build.game(pool, "Cyd", "1/2", "Dee")
    name = f"games.{kind}"
    file = as_organizer.get(reverse("download", args=[pool.slug, name]))
    (tmp_path / name).write_bytes(file.getvalue())
    call_command("import_games", build.pool("copy").slug, tmp_path / name, stdout=StringIO())
    assert stored(type(pool).objects.get(slug="copy")) == stored(pool)


def test_undoing_a_files_correction_brings_the_score_back(pool, tmp_path):
    rows = "date,home,away,result\n2025-03-04,Cyd,Dee,11-2\n2025-03-04,Ann,Bob,{}\n"
    bring(pool, tmp_path / "games.csv", rows.format("11-7"))
    bring(pool, tmp_path / "games.csv", rows.format("7-11"), "--known-games", "correct")
    assert stored(pool)[1] == ("Ann", "0-1", "7-11")
    undo(Import.objects.latest("pk"), Viewer.operator())
    assert stored(pool)[1] == ("Ann", "1-0", "11-7")


def test_score_difference_breaks_a_leagues_ties(pool):
    league = events.season(pool, "league", 4)
    event = league.own_event()
    build.game(pool, "Ann", "1-0", "Dee", score="11-9", event=event)
    build.game(pool, "Cyd", "0-1", "Bob", score="3-11", event=event)
    lines = events.chart_of(league).table().lines
    assert [(ln.place, ln.entry.player.name, ln.values["score_difference"]) for ln in lines] == [
        *((1, "Bob", 8), (2, "Ann", 2), (3, "Dee", -2), (4, "Cyd", -8))
    ]


def test_a_board_takes_a_score_which_can_break_a_tie(pool, as_organizer):
    swiss = events.begin(pool, 4, chosen_tie_breaks=["DIFF"])
    for name, score in (("Ann", "11-2"), ("Ann", "11-9"), ("Bob", "1-11")):
        board = events.board(swiss, name)
        address = events.address("tap_result", swiss, board.pk)
        as_organizer.post(address, {"result": score, "version": board.version})
    assert events.pairings(swiss) == "Ann-Cyd Dee-Bob"
    assert events.order(swiss) == "Bob Ann Cyd Dee"


@pytest.mark.parametrize(
    ("typed", "offers", "results"),
    [
        ("2-0", ["2 games: 2 × 1–0"], ["1-0", "1-0"]),
        ("1½-½", ["2 games: 1 × 1–0, 1 × ½–½"], ["1-0", "1/2"]),
        ("1:2", ["3 games: 1 × 1–0, 2 × 0–1", "3 games: 1 × 0–1, 2 × ½–½"], ["1-0", "0-1", "0-1"]),
    ],
)
def test_without_scores_it_offers_that_many_games(pool, send, typed, offers, results):
    pool.scores = False
    pool.save()
    page = send(("Ann", typed, "Bob"))
    assert not pool.games.exists()
    assert " ".join(offers) + " Result" in build.text(page)
    send(("Ann", page.context["rows"][0]["result"].value(), "Bob"))
    assert stored(pool) == [("Ann", result, "") for result in results]
