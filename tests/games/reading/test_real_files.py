import pytest

from tests.games.reading.files import read


def names(reading):
    return {player.name for game in reading.games for player in (game.white, game.black)}


@pytest.mark.parametrize(
    ("file", "games", "players"),
    [
        ("logs/elite-chess.csv", 4624, 75),
        ("logs/football.csv", 49520, 337),
        ("logs/club-night.txt", 48, 24),
        ("logs/won-def.xlsx", 99, 10),
        ("logs/two-scores.xlsx", 6, 3),
        ("pgn/linares-2002.pgn", 42, 7),
        ("pgn/uzchess-2025.pgn", 45, 10),
        ("pgn/zurich-1953.pgn", 210, 15),
    ],
)
def test_games_and_players(real_data, file, games, players):
    reading = read((real_data / file).read_bytes())
    assert (sum(game.rated for game in reading.games), len(names(reading))) == (games, players)
    assert reading.problems == ()


@pytest.mark.parametrize(
    ("file", "players", "played", "forfeits"),
    [
        ("weekly-swiss-2018", 137, 396, 15),
        ("lichess-2024", 127, 203, 0),
        ("aeroflot-2026", 169, 660, 0),
        ("swiss-manager", 9, 7, 1),
        ("trf26", 16, 34, 2),
    ],
)
def test_tournaments(real_data, file, players, played, forfeits):
    reading = read((real_data / "trf" / f"{file}.trf").read_bytes())
    assert len(reading.tournament.players) == players
    assert sum(game.rated for game in reading.games) == played
    assert sum(not game.result.played for game in reading.games) == forfeits
    assert reading.problems == ()


def test_misspelt_winners(real_data):
    data = (real_data / "logs/winner-column.csv").read_bytes()
    plain, mended = read(data), read(data, mend_winners=True)
    assert (len(plain.games), len(plain.problems)) == (796, 32)
    assert (len(mended.games), len(mended.problems)) == (796 + 27, 5)


def test_latin_1_and_players_entered_against_themselves(real_data):
    reading = read((real_data / "pgn/dortmund.pgn").read_bytes())
    assert len(reading.games) + len(reading.problems) == 347
    assert [problem.value for problem in reading.problems].count("Leko, Peter") == 3
    assert len(names(reading)) == 69
    assert {"Réti", "Sämisch"} <= {name.partition(",")[0] for name in names(reading)}


def test_undated_rows_and_a_draw_by_two_scores(real_data):
    won_def = read((real_data / "logs/won-def.xlsx").read_bytes())
    assert sum(game.date is None for game in won_def.games) == 37
    two_scores = read((real_data / "logs/two-scores.xlsx").read_bytes())
    assert [game.result for game in two_scores.games].count("1/2") == 1
