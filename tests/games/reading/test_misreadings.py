"""Shapes that clubs' files really have, and that are easily read as something else."""

import datetime as dt

import pytest
from django.utils import timezone

from games.reading import limits, pgn, workbooks
from games.reading.dates import DateOrder
from games.reading.decoding import looks_garbled
from games.reading.errors import (
    DateOrderUnclear,
    NilNilUnclear,
    NotOneGameARow,
    ReadError,
    WinnerUnclear,
    YearUnknown,
)
from games.reading.records import NilNil, NoResult
from games.reading.roster import read_roster
from tests.games.reading import test_pgn
from tests.games.reading.files import read, results, xlsx
from tests.games.reading.test_dates import dated


@pytest.mark.parametrize("heading", ["draw flag", "Was it a draw?", "is_tie", "How", "", "Notes"])
@pytest.mark.parametrize("value", ["stalemate", "draw", "Remis"])
def test_a_draw_beside_a_winner_and_loser(heading, value):
    text = f"winner,loser,{heading}\nAnn,Bob,\nCy,Di,{value}"
    assert results(text) == ["Ann 1-0 Bob", "Cy 1/2 Di"]


@pytest.mark.parametrize(
    ("heading", "value"), [("draw flag", "ask"), ("notes", "maybe a draw"), ("score", "a draw?")]
)
def test_what_may_be_a_draw_is_no_win(heading, value):
    reading = read(f"winner,loser,{heading}\nAnn,Bob,{value}")
    assert (reading.games, [problem.cell for problem in reading.problems]) == ((), ["C2"])


def test_not_every_mention_of_a_draw_marks_one():
    assert results("winner,loser,draw size,tie break\nAnn,Bob,32,yes") == ["Ann 1-0 Bob"]


def test_a_column_of_forfeits():
    text = "white,black,result,forfeit?\nAnn,Bob,1-0,no\nCy,Di,0-1,yes"
    assert results(text) == ["Ann 1-0 Bob", "Cy -/+ Di"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Ann,Bob\nCy,Ann", ["Ann 1-0 Bob", "Cy 1-0 Ann"]),
        (
            "ANN,BOB" + "\nAnn,Bob\nBob,Ann" * 2,
            ["ANN 1-0 BOB", *["Ann 1-0 Bob", "Bob 1-0 Ann"] * 2],
        ),
        ("1,Ann,Bob,,2025-03-04\n2,Cy,Ann,draw,2025-03-04", ["Ann 1-0 Bob", "Cy 1/2 Ann"]),
        ("Player 1,Player 2,Result\nAnn,Bob,\nCy,Ann,½", ["Ann 1-0 Bob", "Cy 1/2 Ann"]),
    ],
)
def test_two_names_and_no_result_are_asked_about(text, games):
    with pytest.raises(WinnerUnclear):
        read(text)
    assert results(text, no_result=NoResult.FIRST_WINS) == games
    assert results(text, no_result=NoResult.UNPLAYED) == [game for game in games if "1/2" in game]


@pytest.mark.parametrize(
    "text",
    [
        "PLAYER 1, PLAYER 2, GAME\nAnn,Bob,1-0\nCy,Di,0-0",
        "white,black,white score,black score\nAnn,Bob,1,0\nCy,Di,0,0",
    ],
)
def test_nil_nil_in_a_file_with_no_other_draw_is_asked_about(text):
    with pytest.raises(NilNilUnclear):
        read(text)
    assert results(text, nil_nil=NilNil.DRAW) == ["Ann 1-0 Bob", "Cy 1/2 Di"]
    assert results(text, nil_nil=NilNil.FORFEIT) == ["Ann 1-0 Bob", "Cy -/- Di"]


@pytest.mark.parametrize(
    "pairs", ["Ann/Cy,Bob/Di", "Ed / Flo,Gus / Hal", "Ann & Cy,Bob & Di", "Ann and Bob,Cy"]
)
def test_a_row_of_doubles_is_a_problem_by_that_name(pairs):
    reading = read(f"a,b,result\nAnn,Bob,3-1\n{pairs},3-2")
    [problem] = reading.problems
    assert (len(reading.games), problem.row, "doubles" in problem.cause) == (1, 3, True)


def test_a_team_may_have_two_names():
    text = "home,away,result\nTrinidad and Tobago,Antigua & Barbuda,2-1\nBodø/Glimt,Molde,0-1"
    assert len(results(text)) == 2


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Player A,Partner A,Player B,Partner B,Result\nAnn,Bob,Cy,Di,1-0", "doubles"),
        ("Ann,Bob,Cy,Di,3-1\nCy,Ann,Di,Bob,3-2\nDi,Cy,Bob,Ann,0-3", "doubles"),
        (",Ann,Bob,Cy\nAnn,x,1,0\nBob,0,x,½\nCy,1,½,x", "crosstable"),
        ("Cup\nNo,Name,1,2,3,Pts\n1,Ann,*,1,0,1\n2,Bob,0,*,½,½\n3,Cy,1,½,*,1½", "crosstable"),
        ("Name;Club;1.Rd;2.Rd\nAnn;York;2w1;3b½\nBob;Hull;1b0;4w1\nCy;York;4w1;1w½", "crosstable"),
    ],
)
def test_other_tables_are_refused_by_name(text, name):
    with pytest.raises(NotOneGameARow, match=name):
        read(text)


def test_a_round_that_is_a_word_is_kept():
    rounds = ["SF", "1/4 final", "Round 3", "?"]
    games = read("a,b,result,round\n" + "".join(f"Ann,Bob,1-0,{r}\n" for r in rounds)).games
    assert [game.round_name or game.round for game in games] == ["SF", "1/4 final", 3, None]


def test_what_is_left_out_of_a_game_is_listed():
    reading = read(
        "white,black,result,time,white elo,black fide id\n"
        "Ann,Bob,1-0,19:30,unrated,0\nAnn,Bob,1-0,late,15OO,x1"
    )
    assert len(reading.games) == 2
    assert [warning.rpartition(": ")[2] for warning in reading.warnings] == [
        "“late” in row 3.",
        "“15OO” in row 3.",
        "“x1” in row 3.",
    ]


@pytest.mark.parametrize("remark", ["ask Erin", "Erin?? no"])
@pytest.mark.parametrize("heading", ["result", "winner"])
def test_a_remark_is_no_misspelt_winner(heading, remark):
    text = f"white,black,{heading}\nAnn,Bob,1-0\nBob,Ann,0-1\nErin,Bob,{remark}"
    [problem] = read(text, mend_winners=True).problems
    assert problem.suggestion is None


def test_no_winner_is_suggested_among_chess_results():
    [problem] = read("white,black,result\nAnn,Bob,1-0\nBob,Ann,0-1\nErin Fox,Bob,Erin").problems
    assert (problem.suggestion, "not a result" in problem.cause) == (None, True)


@pytest.mark.parametrize(
    "stamp",
    [
        *("2025-03-05T03:30:00Z", "2025-03-05T03:30:00.000Z", "2025-03-05 03:30 UTC"),
        *("2025-03-05T04:30:00+01:00", "2025-03-04T22:30-05:00", "2025-03-05 09:00:00 +0530"),
        *("1741145400", "1741145400000", "5 March 2025 04:30 GMT+1", "2025-03-04 19:30"),
        *("Wed Mar 05 03:30:00 +0000 2025", "2025-03-04 19:30-21:00", "2025-03-05 3:30 (UTC)"),
    ],
)
def test_a_moment_is_dated_by_the_clubs_clock(stamp):
    with timezone.override("America/Los_Angeles"):
        [game] = dated(stamp).games
    assert (game.date, game.time) == (dt.date(2025, 3, 4), dt.time(19, 30))


@pytest.mark.parametrize(
    "text",
    [
        "date,time,white,black,result\n2025-03-05,03:30Z,Ann,Bob,1-0",
        "UTC date,UTC time,white,black,result\n2025-03-05,03:30,Ann,Bob,1-0",
        "Date (UTC),white,black,result\n2025-03-05 03:30,Ann,Bob,1-0",
        test_pgn.pgn(Date="2025.03.05", UTCDate="2025.03.05", UTCTime="03:30:00"),
        "date,white,black,result\n2025-03-04T00:00:00Z,Ann,Bob,1-0",
    ],
)
def test_other_ways_to_say_utc(text):
    with timezone.override("America/Los_Angeles"):
        assert read(text).games[0].date == dt.date(2025, 3, 4)


@pytest.mark.parametrize(
    ("texts", "dates"),
    [
        ("17 Dec|7 Jan", "2023-12-17 2024-01-07"),
        ("Dec 17|Jan 7|Dec 30|Feb 29", "2023-12-17 2024-01-07 2023-12-30 2024-02-29"),
        ("21.1.|7.1.|17.12.", "2024-01-21 2024-01-07 2023-12-17"),
        ("14/9|14/1|14/5|14/9", "2023-09-14 2024-01-14 2024-05-14 2024-09-14"),
    ],
)
def test_dates_without_a_year_need_only_the_first(texts, dates):
    with pytest.raises(YearUnknown):
        dated(*texts.split("|"))
    games = sorted(dated(*texts.split("|"), first_year=2023).games, key=lambda game: game.row)
    assert " ".join(str(game.date) for game in games) == dates


def test_a_date_without_a_year_may_head_its_games_or_need_an_order():
    games = read("17 Dec\nAnn 1-0 Bob\n7 Jan\nBob 1-0 Ann", first_year=2024).games
    assert [game.date for game in games] == [dt.date(2024, 12, 17), dt.date(2025, 1, 7)]
    with pytest.raises(DateOrderUnclear):
        dated("3/4", first_year=2024)
    assert dated("3/4", first_year=2024, date_order=DateOrder.MDY).games[0].date.month == 3


@pytest.mark.parametrize(
    "line",
    [
        *("Ann- Cy 0 - 1", "Ann -Cy 0-1", "Ann-Cy 0 -1", "Ann–Cy 0–1", "Ann  -  Cy  0 -  1"),
        *("Ann - Cy - 0-1", "Ann - Cy:0-1", "Ann - Cy (0-1)", "Ann vs.Cy 0:1", "Ann : Cy 0 : 1"),
        *("Ann0-1Cy", "Ann - 0-1 - Cy", "Ann (0-1) Cy", "2.Ann - Cy0-1", "Ann, Cy 0-1"),
    ],
)
def test_separators_are_spaced_in_every_way(line):
    assert results(f"Ann - Bob 1-0\n{line}") == ["Ann 1-0 Bob", "Ann 0-1 Cy"]


def test_a_hyphen_is_read_as_the_other_lines_show():
    assert results("Ann - Bob 1-0\nAnn Lee-Cy 1-0")[1] == "Ann Lee 1-0 Cy"
    assert results("Ann Bob 1-0\nAnn Li-Na 1-0")[1] == "Ann 1-0 Li-Na"
    assert results("Jo-Ann Lee- Li-Na 1-0") == ["Jo-Ann Lee 1-0 Li-Na"]
    assert [
        problem.row for problem in read("Ann - Bob 1-0\nAnn Cy 1-0\nAnn Li-Na 1-0").problems
    ] == [3]


def test_both_players_in_a_cell_are_spaced_in_every_way_too():
    text = "Game,Result\nAnn - Bob,1-0\nAnn- Bob,1-0\nAnn -Bob,1-0\nAnn-Bob,1-0"
    assert results(text) == ["Ann 1-0 Bob"] * 4


@pytest.mark.parametrize("heading", ["", "Who"])
def test_names_under_no_known_heading(heading):
    rows = read_roster(f"{heading},Rating,Games\nAnn,1510,40\nBob,1380,12".encode()).players
    assert [(row.player.name, row.rating, row.games) for row in rows] == [
        ("Ann", 1510, 40),
        ("Bob", 1380, 12),
    ]


WESTERN = [
    *("Begoña Ibáñez", "Noël Lefèvre", "Søren Ægidius", "João Conceição", "Þórður Guðjónsson"),
    *("Jääskeläinen", "François Lœuvre", "Mª José", "D´Angelo", "Šárka", "Weiß", "Ó Sé", "JOÃO"),
]


@pytest.mark.parametrize("name", WESTERN)
def test_western_names_are_read_whatever_their_accents(name):
    assert results(f"White;Black;Result\n{name};Bob;1:0".encode("cp1252")) == [f"{name} 1-0 Bob"]
    assert not looks_garbled(name, from_code_page=True)


@pytest.mark.parametrize(
    ("name", "written", "read_as"),
    [
        ("Иван", "cp1251", "cp1252"),
        ("Łukasz", "cp1250", "cp1252"),
        ("Michał", "cp1250", "cp1252"),
        ("Νίκος", "cp1253", "cp1252"),
        ("José", "utf-8", "cp1252"),
        ("Über", "utf-8", "cp1252"),
        ("René", "mac-roman", "cp1252"),
        ("René", "cp850", "cp1252"),
        ("René", "cp1252", "cp1251"),
    ],
)
def test_a_name_in_another_code_page_looks_garbled(name, written, read_as):
    assert looks_garbled(name.encode(written).decode(read_as), from_code_page=True)
    assert not looks_garbled(name, from_code_page=True)


def test_the_clubs_code_page_leaves_unicode_alone():
    for encoding in ("cp1251", "utf-8", "utf-16", "utf-16-le"):
        data = "White,Black,Result\nИван,Bob,1-0".encode(encoding)
        assert results(data, code_page="cp1251") == ["Иван 1-0 Bob"]


def test_a_pgn_over_the_limit_is_refused_before_its_games_are_read(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert len(results(test_pgn.pgn() * 3)) == 3
    monkeypatch.delattr(pgn, "_games")
    with pytest.raises(ReadError, match="limit of 3 rows"):
        read(test_pgn.pgn() * 4)


def test_a_workbook_over_the_limit_is_refused_before_it_is_opened(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 6)
    rows = [["White", "Black", "Result"], ["Ann", "Bob", "1-0"]]
    assert results(xlsx(Games=rows)) == ["Ann 1-0 Bob"]
    monkeypatch.delattr(workbooks, "sheet_dump")
    with pytest.raises(ReadError, match="limit of 6 cells"):
        read(xlsx(Games=rows, More=[[1]]))


def test_an_endless_row_is_refused():
    with pytest.raises(ReadError, match="A row is longer"):
        read("white,black,result\n" + "Ann," * 600_000)


def test_words_after_a_typed_result_are_no_player():
    [problem] = read("Ann - Bob 1-0\nAnn - Cy 1-0 on time").problems
    assert "cannot be read as a game" in problem.cause


def test_a_terminals_colours_are_no_part_of_a_name():
    text = "white,black,result\n\x1b[32mAnn\x1b[0m,Bob,1-0"
    assert results(text, encoding="utf-8") == ["Ann 1-0 Bob"]
