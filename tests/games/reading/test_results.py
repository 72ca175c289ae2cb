import pytest

from games.reading.outcomes import parse_result
from games.reading.records import NoteKind
from tests.games.reading.files import read, results

SPELLINGS = {
    "1-0": "1-0|1:0|1 – 0|1—0|1|1.0|1,0|W|white|White wins|won|3-1|2½-1½|1-0 (time)|Jan-00|'1-0"
    '|="1-0"|１－０|6-4 3-6 7-5|1-0 time forfeit|01:00:00|won on time',
    "0-1": "0-1|0:1|0|L|black|Black won|lost|Schwarz gewinnt|19-21|00:01:00|0.5-1.5",
    "1/2": "1/2|½|0.5|0,5|.5|=|draw|Remis|½-½|½:½|1/2-1/2|1/2 - 1/2|0,5-0,5|0.5:0.5|2-2|tablas|=-=",
    "+/-": "+/-|+-|+:-|+ - -|+--|1-0 ff|1F-0F|1-0 (forfeit)|1-0 w/o|won by default|'+/-|+/−",
    "-/+": "-/+|-+|-:+|- - +|0-1 FF|0-1 kampflos|0F-1F",
    "-/-": "-/-|-:-|0-0|0F-0F|double forfeit",
}


@pytest.mark.parametrize(
    ("text", "result"),
    [(text, result) for result, texts in SPELLINGS.items() for text in texts.split("|")],
)
def test_spellings(text, result):
    assert parse_result(text) == result


@pytest.mark.parametrize(
    "text",
    ["", "*", "banana", "2", "½-0", "1-0-1", "1-0 maybe", "White resigned", "2024-03-05", "1-O"],
)
def test_what_is_no_result(text):
    assert parse_result(text) is None


def test_nil_nil_is_a_draw_among_scores_and_a_double_forfeit_beside_other_draws():
    assert results("home,away,result\nAnn,Bob,2-1\nAnn,Cy,0-0")[1] == "Ann 1/2 Cy"
    assert results("white,black,result\nAnn,Bob,½-½\nAnn,Cy,0-0")[1] == "Ann -/- Cy"
    assert results("white,black,result,notes\nAnn,Cy,0-0,no show") == ["Ann -/- Cy"]


def test_a_stray_score_among_chess_results_is_a_problem():
    reading = read("white,black,result\n" + "Ann,Bob,1-0\n" * 3 + "Ann,Bob,1-2")
    assert [(problem.cell, problem.value) for problem in reading.problems] == [("C5", "1-2")]


@pytest.mark.parametrize("codes", [("1", "0", "-1"), ("1", "X", "2"), ("1", "0.5", "0")])
def test_the_column_decides_what_a_lone_number_means(codes):
    text = "p1,p2,result\n" + "".join(f"Ann,Bob,{code}\n" for code in codes)
    assert results(text) == ["Ann 1-0 Bob", "Ann 1/2 Bob", "Ann 0-1 Bob"]


def test_forfeits_are_unrated_but_a_loss_on_time_is_rated():
    reading = read(
        "white,black,result,notes\nAnn,Bob,+/-,\nAnn,Bob,0-1,no show\nAnn,Bob,1-0,time forfeit"
    )
    assert [(game.result, game.rated) for game in reading.games] == [
        ("+/-", False),
        ("-/+", False),
        ("1-0", True),
    ]


def test_byes_absences_and_unfinished_games_are_notes():
    reading = read(
        "white,black,result\nAnn,BYE,1-0\nBob,,bye\nCy,,absent\nAnn,Bob,\nAnn,Cy,*\nCy,Bob,adjourned"
    )
    assert reading.games == reading.problems == ()
    kinds = [NoteKind.BYE] * 2 + [NoteKind.ABSENCE] + [NoteKind.UNFINISHED] * 3
    assert [note.kind for note in reading.notes] == kinds


WINNERS = """Player 1,Player 2,Winner
Ann Lee,Bob Day,Bob Dya
Ann Lee,Bob Day,ann
Ann Lee,Bob Day,"LEE, ANN"
Ann Lee,Bob Day,draw
Player 13,Player 49,Player 15
Jon Ash,Bob Day,John Ash
John Ash,Bob Day,Unknown
John Ash,Bob Day,
"""


def test_a_winner_is_suggested_only_where_one_player_is_clearly_meant():
    reading = read(WINNERS)
    assert [game.result for game in reading.games] == ["1-0", "1/2"]
    assert [(problem.cell, problem.suggestion) for problem in reading.problems] == [
        ("C2", "Bob Day"),
        ("C3", "Ann Lee"),
        ("C6", None),
        ("C7", None),
        ("C8", None),
        ("C9", None),
    ]


def test_suggested_winners_are_mended_on_request():
    reading = read(WINNERS, mend_winners=True)
    assert [game.result for game in reading.games] == ["0-1", "1-0", "1-0", "1/2"]
    assert [note.row for note in reading.notes if note.kind is NoteKind.MENDED] == [2, 3]
    assert len(reading.problems) == 4


def test_a_winner_who_contradicts_the_result_is_a_problem():
    [problem] = read("white,black,result,winner\nAnn,Bob,1-0,Bob").problems
    assert "contradicts" in problem.cause
