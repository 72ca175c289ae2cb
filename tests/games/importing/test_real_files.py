import csv

import pytest


@pytest.mark.parametrize("name", ["elite-chess", "football"])
def test_ratings_equal_those_of_a_separate_implementation(run, pool, real_data, name):
    run((real_data / "logs" / f"{name}.csv").read_bytes())
    with (real_data / "expected" / f"{name}.club.csv").open(encoding="utf-8") as file:
        expected = {(r["name"], int(r["rating"]), int(r["games"])) for r in csv.DictReader(file)}
    assert set(pool.standings.values_list("player__name", "shown", "games")) == expected


@pytest.mark.parametrize(
    ("path", "games", "players", "skipped"),
    [
        ("logs/winner-column.csv", 796, 58, 32),
        ("logs/club-night.txt", 48, 24, 0),
        ("logs/won-def.xlsx", 99, 10, 0),
        ("logs/two-scores.xlsx", 6, 3, 0),
        ("pgn/linares-2002.pgn", 42, 7, 0),
        ("pgn/uzchess-2025.pgn", 45, 10, 0),
        ("pgn/zurich-1953.pgn", 210, 15, 0),
        # Four of its 347 games have one name on both sides.
        ("pgn/dortmund.pgn", 343, 69, 4),
        ("trf/weekly-swiss-2018.trf", 396 + 15, 137, 0),
        ("trf/lichess-2024.trf", 203, 127, 0),
        ("trf/aeroflot-2026.trf", 660, 169, 0),
        ("trf/swiss-manager.trf", 7 + 1, 9, 0),
        ("trf/trf26.trf", 34 + 2, 16, 0),
    ],
)
def test_each_kind_of_file_imports_once(run, pool, real_data, path, games, players, skipped):
    content, flags = (real_data / path).read_bytes(), ("--date", "2020-01-01", "--skip-bad-rows")
    assert run(content, *flags).count("Skipped row") == skipped
    assert "Imported nothing new" in run(content, *flags)
    assert (pool.games.count(), pool.memberships.count()) == (games, players)
