import datetime as dt

import pytest

from games.reading.errors import DateOrderUnclear
from games.reading.trf import TrfCell, parse_trf
from tests.games.reading.files import read, results


def player(number, name, points, *cells, width=33):
    start = f"001 {number:4} m    {name:{width}} 1500 ENG {number * 111:11} 1990/01/31 {points:4}"
    return f"{start} {number:4}" + "".join(f"  {cell:>8}" for cell in cells) + "\n"


PLAYERS = (
    player(1, "Ann", 2.0, "2 w 1", "3 - +", "0000 - Z")
    + player(2, "Bob", 1.5, "1 b 0", "0000 - U", "3 b d")
    + player(3, "Cy", 1.0, "0000 - H", "1 - -", "2 w D")
)


def test_the_tournament():
    event = parse_trf(
        "012 Cup\n042 05/03/2024\n092 Swiss\n142 5\n152 B\n240 H   4    2\n"
        f"260   1   2    1    3\nXXP 2 3\n132{'':88}24/03/05  24/03/12\n{PLAYERS}"
    )
    assert (event.name, event.system, event.first_colour) == ("Cup", "Swiss", "b")
    assert (event.rounds, event.rounds_paired, event.start) == (5, 3, dt.date(2024, 3, 5))
    assert event.round_dates[:3] == (dt.date(2024, 3, 5), dt.date(2024, 3, 12), None)
    assert set(event.forbidden) == {(1, 3), (2, 3)}
    bob = event.players[1]
    assert (bob.rating, bob.fide_id, bob.birth_year, bob.points) == (1500, 222, 1990, 1.5)
    assert bob.cells == (
        TrfCell(1, "b", "0"),
        TrfCell(code="U"),
        TrfCell(3, "b", "D"),
        TrfCell(code="H"),
    )
    assert event.warnings == ()


def test_only_played_games_are_rated():
    reading = read(PLAYERS)
    assert results(PLAYERS) == ["Ann 1-0 Bob", "Ann +/- Cy", "Cy 1/2 Bob"]
    assert [game.rated for game in reading.games] == [True, False, False]
    assert [note.kind for note in reading.notes] == ["bye", "bye", "absence"]


def test_a_name_padded_by_the_byte():
    text = player(1, "Éloïse", 1.0, "2 w 1", width=31) + player(2, "Bob", 0.0, "1 b 0")
    assert results(text) == ["Éloïse 1-0 Bob"]


def test_points_that_disagree_with_the_rounds_are_a_warning():
    reading = read(player(1, "Ann", 3.0, "2 w 1") + player(2, "Bob", 0.0, "1 b 0"))
    assert len(reading.games) == 1
    assert "Ann has 3 points" in reading.warnings[0]


@pytest.mark.parametrize("reply", ["1 b 1", "0000 - Z", "1 b ?", "7 b 0"])
def test_a_game_that_its_players_report_differently_is_a_problem(reply):
    reading = read(player(1, "Ann", 1.0, "2 w 1") + player(2, "Bob", 0.0, reply))
    assert reading.games == ()
    assert reading.problems[0].row == 1


def test_a_start_date_that_could_be_either_is_asked_about():
    with pytest.raises(DateOrderUnclear, match="05/03/2024"):
        read("042 05/03/2024\n" + PLAYERS)
