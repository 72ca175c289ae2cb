"""Files as Dutch, German and French clubs save them."""

import datetime as dt

import pytest

from games.reading.roster import read_roster
from tests.games.reading.files import read, results


@pytest.mark.parametrize(
    ("header", "day", "draw"),
    [
        ("Datum;Wit;Zwart;Uitslag", "di 4 mrt. 2025", "remise"),
        ("Datum;Wit;Zwart;Resultaat", "dinsdag 4 maart 2025", "0,5-0,5"),
        ("Datum;Weiß;Schwarz;Ergebnis", "Dienstag, 4. März 2025", "0,5:0,5"),
        ("Datum;Weiss;Schwarz;Ergebnis", "04. Mrz 25", "remis"),
        ("Date;Blancs;Noirs;Résultat", "mardi 4 mars 2025", "nulle"),
        ("Date;Blancs;Noirs;Résultat", "mar. 4 mars 2025", "partie nulle"),
        ("Date;Blancs;Noirs;Score", "le 4 mars 2025", "0,5"),
        ("Date;Blancs;Noirs;Rés.", "04-mars-25", "X - X"),
    ],
)
def test_games(header, day, draw):
    data = f"{header}\r\n{day};Zoë;Jörg;{draw}\r\n{day};Jörg;René;1-0\r\n".encode("cp1252")
    english = "date,white,black,result\n2025-03-04,Zoë,Jörg,1/2\n2025-03-04,Jörg,René,1-0\n"
    assert results(data) == results(english)
    assert {game.date for game in read(data).games} == {dt.date(2025, 3, 4)}


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("afgemeld, Afwezig met bericht, entschuldigt, excusé", "excused"),
        ("extern, Vereinsdienst, de service", "duty"),
        ("afwezig, unentschuldigt, abwesend, absente", "absent"),
        ("oneven, vrij, spielfrei, exempt", "bye"),
    ],
)
def test_absences(words, reason):
    for word in words.split(", "):
        text = f"Datum;Wit;Zwart;Uitslag\n2025-03-04;Ann;Bob;1-0\n2025-03-04;Cy;;{word}\n"
        assert [row.reason for row in read(text, absences=()).absences] == [reason]


def test_a_competitions_own_reason_comes_first():
    text = "Datum;Wit;Zwart;Uitslag\n2025-03-04;Ann;Bob;1-0\n2025-03-04;Cy;;Extern\n"
    assert [row.reason for row in read(text, absences=("extern",)).absences] == ["extern"]


def test_french_forfeits():
    text = "Blancs;Noirs;Rés.\nAnn;Bob;{}\nAnn;Cy;{}\nBob;Cy;{}\n"
    assert results(text.format("1 - F", "F - 1", "F - F")) == results(text.format("+-", "-+", "--"))


def test_a_player_may_be_called_dienst():
    text = "Datum;Weiß;Schwarz;Ergebnis\n2025-03-04;Ott;Dienst;1-0\n"
    assert len(read(text, absences=()).games) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Voornaam;Tussenvoegsel;Achternaam;Rating;Geboortedatum\nJan;de;Vries;1.510;4-3-1980\n",
        "Vorname;Name;DWZ;Geb.-Datum\nJan;de Vries;1510-12;04.03.1980\n",
        "Nom;Prénom;Elo;Né le\nde Vries;Jan;1 510;04/03/1980\n",
    ],
)
def test_players(text):
    (row,) = read_roster(text.encode()).players
    assert (row.player.name, row.rating, row.birth_year) == ("Jan de Vries", 1510, 1980)
