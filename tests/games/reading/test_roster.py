import datetime as dt

import pytest

from games.reading.errors import ColumnsUnclear
from games.reading.records import Person, RosterRow
from games.reading.roster import read_roster
from tests.games.reading.files import xlsx


def players(text):
    roster = read_roster(text.encode())
    assert roster.problems == ()
    return [(row.player.name, row.rating) for row in roster.players]


def test_every_column():
    roster = read_roster(
        b"name,rating,games,peak,floor,deviation,volatility,birth year,private,FIDE id,id\n"
        b'\'=Ann,1510.5,"1,204",1600,1400,85.125,0.060,2011,yes,1503014,7\n'
        b"Bob,unrated,,,,,,,,0,\n"
    )
    assert roster.players == (
        RosterRow(
            2, Person("=Ann", "7", 1503014), 1510.5, 1204, 1600, 1400, 85.125, 0.06, 2011, True
        ),
        RosterRow(3, Person("Bob")),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Player,Elo\n1,Ann Lee,1510",
        "Members 2024\n\nFirst name,Last name,Current rating\nAnn,Lee,1510\nTotal,,1510",
        "Name;Vorname;DWZ\nLee;Ann;1510-23",
        "Nom;Prénom;Elo\nLee;Ann;1 510",
        "Nombre;Apellidos;Elo\nAnn;Lee;1.510,0",
        "Name,Surname,Rating\nAnn Lee,Lee,1510?",
        "Name,FIDE rating,Club rating\nAnn Lee,1800,1510",
        "Name,Team,Rating 2024\nAnn Lee,Reds,1510",
        "Ann Lee\t1510",
    ],
)
def test_shapes_of_the_same_list(text):
    assert players(text) == [("Ann Lee", 1510)]


def test_names_alone():
    assert players("Ann Lee\nSum Wai") == [("Ann Lee", None), ("Sum Wai", None)]
    assert players("Name\nLee, Ann\nBob") == [("Lee, Ann", None), ("Bob", None)]


def test_a_player_whose_name_looks_like_a_heading_is_kept():
    assert players("Player,1500\nBob,1400") == [("Player", 1500), ("Bob", 1400)]


def test_a_workbook_with_dates_of_birth():
    data = xlsx(
        Games=[["Player", "Opponent", "Result"], ["Ann", "Bob", "1-0"]],
        Members=[["Name", "Born"], ["Ann", dt.date(2011, 5, 4)], ["Bob", "3/14/55"]],
    )
    assert [row.birth_year for row in read_roster(data).players] == [2011, 1955]


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("rating", "about 1500"),
        ("rating", "inf"),
        ("rating", "-5"),
        ("games", "2.5"),
        ("volatility", "6"),
        ("birth year", "11"),
        ("private", "ask"),
        ("fide id", "x1"),
    ],
)
def test_a_bad_cell_is_named(heading, value):
    [problem] = read_roster(f"name,{heading}\nAnn,{value}".encode()).problems
    assert (problem.cell, problem.value) == ("B2", value)


@pytest.mark.parametrize("data", [b"Ann,Leeds\nBob,York", b"Ann\tLeeds", b"Ann Lee 1510"])
def test_unclear_columns_without_a_header_are_asked_about(data):
    with pytest.raises(ColumnsUnclear):
        read_roster(data)
