import re
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from games import ledger
from games.models import Game
from games.reading.game_files import read_games
from pools.rules import set_rules
from pools.systems import PRESETS
from tests import build
from tests.publishing.downloads import spreadsheets
from tests.publishing.downloads.clubs import club, on_the_site
from tests.publishing.downloads.spreadsheets import (
    GAMES,
    RULES,
    recalculated,
    sheets,
    typed_into,
    workbook,
)

pytestmark = pytest.mark.django_db

LAYERS = {"peak_floor": 30, "decay_points": 7, "decay_grace_days": 20, "decay_limit": 30}
# Each is the pool's first settings, then those from a later date.
RULEBOOKS = {
    "club": ("club", {}),
    "fixed-k": ("fixed-k", {"k": 33}),
    "casual": ("casual", {"provisional_games": 8, "max_change": 45}),
    "no-limits": ("casual", {"floor": None, "max_gap": None}),
    "layers": ("club", LAYERS),
    "peak-floor": ("fixed-k", {"peak_floor": 15}),
    "decay": ("casual", {"decay_points": 9, "decay_grace_days": 0}),
    "new-rules": ("club", {}, {"start": 1000, "k_bands": "0:50,1550:10", "floor": None, **LAYERS}),
}


def change_in_both(pool, data):
    """Turn round the first decisive game; returns the changed workbook."""
    game = pool.games.filter(result="1-0", rated=True, rating_changes__kind=1).first()
    key = [game.played_on, "1-0", "yes", game.white_id, game.black_id]
    rows = [[row[0], *row[3:5], *row[-4:-2]] for row in sheets(data)["Games"]]
    game.result = "0-1"
    game.save()
    return typed_into(data, GAMES, f"D{rows.index(key) + 1}", "0-1")


def rounded(rows):
    return [[round(cell, 9) if isinstance(cell, float) else cell for cell in row] for row in rows]


@pytest.mark.slow
def test_libreoffice_gives_the_sites_ratings_before_and_after_a_result_is_changed(tmp_path):
    files, expected = [], []
    for slug, rulebook in RULEBOOKS.items():
        pool = club(slug, *rulebook)
        files.append(workbook(pool))
        expected.append(on_the_site(pool))
        files.append(change_in_both(pool, files[-1]))
        expected.append(on_the_site(pool))

    books = recalculated(tmp_path, *files)

    assert [spreadsheets.ratings(book) for book in books] == expected
    for file, book, changed in zip(files[::2], books[::2], books[1::2], strict=True):
        stored = sheets(file)
        assert rounded(book["Games"]) == rounded(stored["Games"])
        assert book["Ratings"] == stored["Ratings"]
        assert book["Ratings"][2][0] == "Every rating agrees with the site."
        assert changed["Games"] != book["Games"]
    assert books[1]["Ratings"][2][0].startswith("Ratings that differ from the site: ")


@pytest.mark.slow
def test_the_formulas_follow_the_sheet_of_rules(tmp_path):
    pool = club("ladder", "fixed-k", {})
    data = workbook(pool)
    row = [row[0] for row in sheets(data)["Rules"]].index("K") + 1
    before = on_the_site(pool)
    set_rules(pool, PRESETS["fixed-k"](k=40))

    (book,) = recalculated(tmp_path, typed_into(data, RULES, f"B{row}", 40))

    assert spreadsheets.ratings(book) == on_the_site(pool) != before


def test_libreoffice_rates_the_elite_games_as_the_site_does(real_data, tmp_path):
    pool = build.pool()
    games = read_games((real_data / "logs" / "elite-chess.csv").read_bytes()).games
    players = {
        name: build.player(name) for name in {s.name for g in games for s in (g.white, g.black)}
    }
    Game.objects.bulk_create(
        Game(
            pool=pool,
            white=players[game.white.name],
            black=players[game.black.name],
            result=game.result,
            played_on=game.date,
            position=position,
        )
        for position, game in enumerate(games)
    )
    ledger.touch(pool.pk)
    data, before = workbook(pool), on_the_site(pool)
    changed = change_in_both(pool, data)

    books = recalculated(tmp_path, data, changed)

    assert len(before) == 75
    assert spreadsheets.ratings(books[0]) == before
    assert spreadsheets.ratings(books[1]) == on_the_site(pool) != before


def test_a_game_is_worked_as_the_rules_example_has_it(pool):
    build.member(pool, "Ann", rating=1500, games=40)
    build.member(pool, "Bob", rating=1700, games=60)
    build.game(pool, "Ann", "1-0", "Bob")
    data = workbook(pool)
    assert sheets(data)["Games"][2][:19] == [
        *(build.DAY, "Ann", "Bob", "1-0", "yes", 1, 1),
        *(1500, 40, pytest.approx(0.24, abs=0.005), 32, 24, 1524),
        *(1700, 60, pytest.approx(0.76, abs=0.005), 24, -18, 1682),
    ]
    with_formulas = re.findall(r'<c r="(\w)3"[^>]*><f>', spreadsheets.parts(data)[GAMES])
    assert "".join(with_formulas) == "FGHIJKLMNOPQRS"


def test_names_stay_text(pool):
    names = ["=1+1", "{=A1}", "https://example.org", "<r><t>x</t></r>", "007"]
    for name in names:
        build.game(pool, name, "1-0", "Ann")
    data = workbook(pool)
    assert [row[1] for row in sheets(data)["Games"][2:]] == names
    assert not re.search(r'<c r="B\d+"[^>]*><f|hyperlink', spreadsheets.parts(data)[GAMES])


@pytest.mark.parametrize(
    "preset", build.some_quick(["fide", "uschess", "glicko", "glicko2", "lichess"], "fide")
)
def test_other_systems_give_values_and_say_so(preset):
    pool = club("ladder", preset, {})
    data = workbook(pool)
    book = sheets(data)
    assert ["This workbook holds values, not formulas"] in book["Read me"]
    assert not any("<f>" in xml for xml in spreadsheets.parts(data).values())
    assert {row[11]: (row[1] or None, row[2]) for row in book["Ratings"][4:]} == on_the_site(pool)
    assert len(read_games(data).games) == pool.games.not_void().count()


def test_values_show_each_games_change():
    pool = build.pool(preset="glicko")
    build.game(pool, "Ann", "1-0", "Bob")
    assert sheets(workbook(pool))["Games"][2][5:11] == [1500, 162, 1662, 1500, -162, 1338]


def test_dates_before_a_spreadsheets_calendar_are_text(pool):
    build.game(pool, "Anderssen", "1-0", "Kieseritzky", date(1851, 6, 21))
    assert sheets(workbook(pool))["Games"][2][0] == "1851-06-21"


def test_an_empty_pool_has_a_workbook(pool):
    assert list(sheets(workbook(pool))) == ["Read me", "Rules", "Players", "Games", "Ratings"]


def test_the_command_refuses_more_games_than_a_sheet_holds(pool, tmp_path, monkeypatch):
    build.game(pool, "Ann", "1-0", "Bob")
    path = tmp_path / "games.xlsx"
    call_command("export_games", "ladder", "--output", path)
    monkeypatch.setattr("publishing.downloads.output.MOST_ROWS", 0)
    with pytest.raises(CommandError, match="Use --format csv"):
        call_command("export_games", "ladder", "--format", "xlsx", "--output", path)
    assert sheets(path.read_bytes())["Games"][2][1] == "Ann"
