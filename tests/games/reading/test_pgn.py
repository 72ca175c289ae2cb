import datetime as dt

import pytest

from games.reading.records import NoteKind, Person
from tests.games.reading.files import read, results


def pgn(moves="1. e4 e5 1-0", **tags):
    tags = {"White": "Ann", "Black": "Bob", "Result": "1-0"} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


def test_tags():
    [game] = read(
        pgn(
            White=r"Ann \"Ace\" Lee",
            Event="Cup",
            Date="2024.03.05",
            Round="3.2",
            WhiteElo="1500",
            BlackElo="?",
            WhiteFideId="1503014",
            BlackFideId="0",
            BlackClubId="8",
            Rated="no",
        )
    ).games
    assert (game.white, game.black) == (Person('Ann "Ace" Lee', None, 1503014), Person("Bob", "8"))
    assert (game.date, game.round, game.board, game.event) == (dt.date(2024, 3, 5), 3, 2, "Cup")
    assert (game.white_rating, game.black_rating, game.rated) == (1500, None, False)


@pytest.mark.parametrize(
    "moves",
    ["", "1-0", '1. e4 {as in\n[White "Cy"]\n0-1} e5 1-0', "1. e4 {never closed", "1. e4 ; 0-1 {"],
)
def test_moves_and_comments_neither_hide_nor_add_games(moves):
    assert results(pgn(moves) + pgn(moves, White="Di")) == ["Ann 1-0 Bob", "Di 1-0 Bob"]


def test_a_game_without_moves_does_not_take_the_next_game_s_tags():
    games = read(pgn("") + '[Event "Cup"]\n' + pgn("")).games
    assert [game.event for game in games] == ["", "Cup"]


def test_a_broken_tag_does_not_split_its_game():
    [game] = read('[Date "2024.03.05"]\n[Annotator JvR]\n' + pgn()).games
    assert game.date == dt.date(2024, 3, 5)


def test_partial_dates_keep_round_order():
    games = read("".join(pgn(Date="1953.??.??", Round=number) for number in ("10", "02"))).games
    assert [(game.round, game.original_date) for game in games] == [
        (2, "1953.??.??"),
        (10, "1953.??.??"),
    ]


@pytest.mark.parametrize(
    ("termination", "moves", "result"),
    [
        ("Time forfeit", "1. e4 1-0", "1-0"),
        ("forfeit", "1-0", "+/-"),
        ("Unplayed", "", "+/-"),
        ("Abandoned", "1-0", "+/-"),
        ("Abandoned", "1. e4 e5 1-0", "1-0"),
    ],
)
def test_terminations(termination, moves, result):
    assert results(pgn(moves, Termination=termination)) == [f"Ann {result} Bob"]


def test_a_double_forfeit_as_we_write_it_and_as_others_do():
    ours = pgn("*", Result="*", Termination="abandoned", Forfeit="both")
    assert results(ours + pgn("*", Result="0-0")) == ["Ann -/- Bob"] * 2


def test_games_that_cannot_be_rated():
    reading = read(pgn("*", Result="*") + pgn(Black="?") + pgn("1. e4 0-1") + pgn(Black="BYE"))
    assert reading.games == ()
    assert [problem.row for problem in reading.problems] == [7, 13]
    assert [note.kind for note in reading.notes] == [NoteKind.UNFINISHED, NoteKind.BYE]


def test_a_game_with_no_players_is_a_problem():
    assert len(read(pgn(White="?", Black="?")).problems) == 1
