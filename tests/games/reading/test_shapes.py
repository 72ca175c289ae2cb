import datetime as dt

import pytest

from games.reading.errors import ColumnsUnclear, ReadError
from games.reading.records import NO_HEADER, Person
from games.reading.roles import Role
from tests.games.reading.files import read, results

GAMES = ["Ann 1-0 Bob", "Bob 1/2 Cy", "Cy 0-1 Ann"]
PLAIN = "Ann,Bob,1-0\nBob,Cy,1/2\nCy,Ann,0-1\n"
SCORES = "Ann,Bob,3,1\nBob,Cy,0,0\nCy,Ann,9,11\n"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        SCORES,
        "White,Black,Result\n" + PLAIN,
        "WHITE PLAYER,BLACK PLAYER,Result (1-0 / 0-1)\n" + PLAIN,
        "Player A,Player B,Score\n" + PLAIN,
        "Player,Opponent,Outcome\n" + PLAIN,
        "Blancs,Noirs,Résultat\n" + PLAIN,
        "Белые,Чёрные,Результат\n" + PLAIN,
        "Λευκά,Μαύρα,Αποτέλεσμα\n" + PLAIN,
        "White,Black,How it went\n" + PLAIN,
        "white_id,black_id,result\n" + PLAIN,
        "Spring ladder\nKept by: Ann; printed 5 May 2024\n\nWhite,Black,Result\n" + PLAIN,
        "Spring ladder\n\n" + PLAIN + "Total,3,\n",
        "sep=;\nWeiß;Schwarz;Ergebnis\nAnn;Bob;1\nBob;Cy;0,5\nCy;Ann;0",
        "White,Black,Result\nAnn,Bob,1-0\n\nWhite,Black,Result\nBob,Cy,=\n,,\nCy,Ann,0-1",
        "home_team,away_team,home_score,away_score\n" + SCORES,
        "HomeTeam,AwayTeam,FTHG,FTAG\n" + SCORES,
        "p1,p2,score1,score2\n" + SCORES,
        "Spieler 1,Spieler 2,Punkte Spieler 1,Punkte Spieler 2\n" + SCORES,
        "Name,Score,Name,Score\nAnn,3,Bob,1\nBob,2,Cy,2\nCy,0,Ann,1",
        "White,Result,Black,Result\nAnn,1,Bob,0\nBob,½,Cy,½\nCy,0,Ann,1",
        "White,,,Black\nAnn,1,0,Bob\nBob,0.5,0.5,Cy\nCy,0,1,Ann",
        "White,Result,,,Black\nAnn,1,-,0,Bob\nBob,½,-,½,Cy\nCy,0,-,1,Ann",
        "White,Black,White score\nAnn,Bob,1\nBob,Cy,0.5\nCy,Ann,0",
        "White,Black,White,Black\nAnn,Bob,1,0\nBob,Cy,0.5,0.5\nCy,Ann,0,1",
        "Black,White,Result\nBob,Ann,W+R\nCy,Bob,Jigo\nAnn,Cy,B+3.5",
        "Who played black?,Who played white?,Who won?\nBob,Ann,White\nCy,Bob,Draw\nAnn,Cy,Ann",
        "Player 2,Score,Player 1,Score\nBob,1,Ann,3E+00\nCy,2,Bob,2.0\nAnn,1,Cy,0",
        "Ann,3,1,Bob\nBob,2,2,Cy\nCy,0,1,Ann",
        "Ann,vs,Bob,1\nBob,vs,Cy,0.5\nCy,vs,Ann,0",
        "Ann,Bob,Ann\nBob,Cy,draw\nCy,Ann,Ann",
        "Player 1,Player 2,Winner\nAnn,Bob,ann\nBob,Cy,Tie\nCy,Ann,Ann",
        "White,Black,Result\nAnn,Bob,Ann won\nBob,Cy,Draw\nCy,Ann,Ann",
        "White,Black,Winner\nAnn,Bob,white\nBob,Cy,draw\nCy,Ann,black",
        "White,Black,Winner,Loser\nAnn,Bob,Ann,Bob\nBob,Cy,draw,\nCy,Ann,Ann,Cy",
        "1\tAnn\t1500\t1 - 0\tBob\t1400\n2\tBob\t1400\t½ - ½\tCy\t0\n3\tCy\t0\t0 - 1\tAnn\t1500",
        "Bo.;No.;;Name;Rtg;Pts.;Result;Pts.;;Name;Rtg;No.\n1;1;FM;Ann;1500;0;1 - 0;2;;Bob;1400;2\n"
        "2;2;;Bob;1400;2;½ - ½;1;;Cy;0;3\n3;3;;Cy;0;1;0 - 1;0;FM;Ann;1500;1",
        "Game,Result\nAnn - Bob,1-0\nBob vs Cy,1/2\nCy – Ann,0-1",
        "| White | Black | Result |\n|---|---|---|\n|Ann|Bob|1-0|\n|Bob|Cy|½|\n|Cy|Ann|0-1|",
        "Ann 1-0 Bob\nBob ½-½ Cy\nCy 0 - 1 Ann",
        "Results\n1. Ann - Bob 1-0\n2. Bob vs Cy: 0,5-0,5\n3. Cy – Ann 0:1",
        "Ann beat Bob\nBob drew with Cy\nCy lost to Ann",
        "White   Black   Result\nAnn     Bob     1-0\nBob     Cy      1/2\nCy      Ann     0-1",
        "Player,Opponent,Colour,Result\nAnn,Bob,W,W\nCy,Bob,B,D\nAnn,Cy,Black,won",
        "Player,Opponent,Colour,Result\nAnn,Bob,W,1-0\nCy,Bob,B,1/2\nAnn,Cy,B,0-1",
    ],
)
def test_shapes_of_the_same_games(text):
    assert results(text) == GAMES


@pytest.mark.parametrize("header", ["Winner,Loser\n", "won,def\n", "W,L\n", "Sieger,Verlierer\n"])
def test_winner_and_loser(header):
    assert results(header + "Ann,Bob\nCy,Ann") == ["Ann 1-0 Bob", "Cy 1-0 Ann"]


def test_winner_and_loser_with_draws_and_walkovers():
    text = "Loser,Winner,Score,Draw?\nBob,Ann,11-21,\nBob,Cy,,yes\nCy,Ann,W/O,no"
    assert results(text) == ["Ann 1-0 Bob", "Cy 1/2 Bob", "Ann +/- Cy"]


def test_players_whose_names_look_like_headings():
    assert results("Player 1,Player 2,1-0\nPlayer 2,Player 3,0-1")[0] == "Player 1 1-0 Player 2"
    assert results("White,Black,Result\nWhite,Black,0-1\nSum,Total,1-0") == [
        "White 0-1 Black",
        "Sum 1-0 Total",
    ]


def test_commas_in_names_do_not_become_the_separator():
    for text in ("Lee, Ann\t1-0\tDay, Bob\n", "Lee, Ann;Day, Bob;1-0", "Lee, Ann 1-0 Day, Bob"):
        assert results(text) == ["Lee, Ann 1-0 Day, Bob"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = "Weiß;Schwarz;Ergebnis\nJürgen Müller;René Schäfer;½-½\n"
    assert results(text.encode(encoding)) == ["Jürgen Müller 1/2 René Schäfer"]


@pytest.mark.parametrize(
    ("row", "cell", "cause"),
    [
        ("2024-03-05,Ann,Bob,banana", "D3", "not a result"),
        ("2024-03-05,Ann,,1-0", "C3", "missing"),
        ("2024-03-05,Ann", "C3", "missing"),
        ("2024-03-05,Ann,ANN,1-0", "C3", "both sides"),
        ("2024-02-30,Ann,Bob,1-0", "A3", "not a date"),
        ("5 March,Ann,Bob,1-0", "A3", "year"),
        ("2024-03-05,#REF!,Bob,1-0", "B3", "spreadsheet error"),
        (f"2024-03-05,{'n' * 101},Bob,1-0", "B3", "100 characters"),
        ("2024-03-05,Lee, Ann,Bob,1-0", "", "more cells"),
        ("2024-03-05;Ann;Bob;1-0", "B3", "missing"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(row, cell, cause):
    reading = read(f"date,white,black,result\n2024-03-05,Ann,Bob,1-0\n{row}\n")
    [problem] = reading.problems
    assert (len(reading.games), problem.row, problem.cell) == (1, 3, cell)
    assert cause in problem.cause


def test_a_bad_first_row_is_not_taken_for_a_header():
    assert [problem.row for problem in read("Ann,Bob,banana\n" + PLAIN).problems] == [1]


def test_an_open_quotation_mark_cannot_swallow_games():
    with pytest.raises(ReadError, match="Row 2 has a quotation mark"):
        read('white,black,result,notes\nAnn,Bob,1-0,"oops\nBob,Cy,1-0,\nCy,Ann,1-0,"fine"\n')


@pytest.mark.parametrize(
    "text",
    [
        "white,black\nAnn,Bob\nBob,Cy",
        "name,rating\nAnn,1500\nBob,1400",
        ",Ann,Bob,Cy\nAnn,x,1,0\nBob,0,x,½\nCy,1,½,x",
        "Player 1,Player 2,Player 3,Player 4,Result\nAnn,Bob,Cy,Di,1-0",
        "White,Black,Board,Week\nAnn,Bob,1,1\nBob,Cy,2,1",
        "White,Black,Time control\nAnn,Bob,5:00",
        "White,Black,Loser\nAnn,Bob,Ann",
        "Player 1,Player 2,Game 1,Game 2,Game 3\nAnn,Bob,11-3,5-11,4-11",
        "White,Black,Result,White,Black,Result\nAnn,Bob,1-0,Cy,Di,0-1",
        "Ann,Bob,1,1\nBob,Cy,0,2\nCy,Ann,0.5,3",
    ],
)
def test_unclear_columns_are_asked_about_with_the_rows_to_show(text):
    with pytest.raises(ColumnsUnclear) as error:
        read(text)
    assert error.value.layout.sample[0].cells == tuple(text.splitlines()[0].split(","))


def test_options_override_what_was_detected():
    data = "Bób;Ann;1-0\nCy;Ann;0-1".encode("mac_roman")
    roles = (Role.BLACK, Role.WHITE, Role.RESULT)
    options = {"encoding": "mac_roman", "separator": ";", "roles": roles}
    assert results(data, header_row=NO_HEADER, **options) == ["Ann 1-0 Bób", "Ann 0-1 Cy"]
    assert results(data, header_row=1, **options) == ["Ann 0-1 Cy"]


def test_the_layout_given_back_as_options_reads_the_same():
    text = "Ladder\n\nDatum;Weiß;Schwarz;Ergebnis;Ort\n13.03.2024;Ann;Bob;1:0;Bonn"
    first = read(text)
    fields = ("encoding", "separator", "sheet", "header_row", "roles", "date_order")
    assert (first.layout.separator, first.layout.header_row) == (";", 3)
    assert read(text, **{field: getattr(first.layout, field) for field in fields}) == first


def test_our_own_export():
    reading = read(
        "date,white,black,result,rated,event,round,white_id,black_id,white_fide_id,black_fide_id,"
        "adjustment,reason\n"
        "2024-03-05,Ann,Ann,1-0,no,'=Cup,2,7,8,1503014,0,,\n"
        "2024-03-05,'@cy,Ann,'+/-,no,'=Cup,1,9,8,,,,\n"
        "2024-03-06,Ann,,,,,,8,,,,-12.5,'-late\n"
    )
    first, second = reading.games
    assert (first.white, first.black) == (Person("Ann", "7", 1503014), Person("Ann", "8"))
    assert (first.rated, first.event, first.round) == (False, "=Cup", 2)
    assert (second.white.name, second.result) == ("@cy", "+/-")
    [change] = reading.adjustments
    assert (change.player, change.points, change.reason) == (Person("Ann", "8"), -12.5, "-late")
    assert change.date == dt.date(2024, 3, 6)
