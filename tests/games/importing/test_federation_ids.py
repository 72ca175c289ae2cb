from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.identity.anonymizing import anonymize
from games.identity.merging import merge
from games.reading.roster import read_roster
from players.models import Player
from players.viewer import Viewer
from publishing.downloads.contents import Contents
from publishing.downloads.tables import roster_table
from tests import build
from tests.games.identity.dump import every_table

HEADER = "name,federation id\n"


def stored():
    return list(Player.objects.order_by("pk").values_list("name", "federation_id"))


def ids_read(text):
    return [row.player.federation_id for row in read_roster(text.encode()).players]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("KNSB", "8123456"),
        ("Relatienummer", "0812345"),
        ("KNSB-nr.", "8123456"),
        ("ZPS", "C0310-042"),
        ("Mitgliedsnummer", "042"),
        ("DSB-ID", "10012345"),
        ("N° FFE", "A01234"),
        ("Nº FFE", "A01234"),
        ("Licence", "K51234"),
        ("ECF code", "123456E"),
        ("USCF ID", "12345678"),
    ],
)
def test_headings(heading, cell):
    assert ids_read(f"Naam;{heading};Rating\nAnn;{cell};1500\nBob;;1400\n") == [cell, ""]


@pytest.mark.parametrize(("heading", "cell"), [("KNSB", "1850"), ("Licence", "A")])
def test_a_rating_or_a_kind_of_licence_is_no_id(heading, cell):
    assert ids_read(f"Nom;{heading}\nAnn;{cell}\n") == [""]


@pytest.mark.parametrize("cell", ["8 123 456", "8.123.456", "8,123,456"])
def test_a_spreadsheets_thousands_are_no_part_of_it(cell):
    assert ids_read(f"Naam;Bondsnummer\nAnn;{cell}\n") == ["8123456"]


def test_a_whole_clubs_number_is_left_out(run_roster):
    assert "“C0310” stands beside several" in run_roster("Name;ZPS\nAnn Ott;C0310\nBo Ott;C0310\n")
    assert stored() == [("Ann Ott", ""), ("Bo Ott", "")]


@pytest.mark.parametrize("cell", ["1.23E+11", "#N/A", "1" * 21])
def test_a_mangled_id_is_refused(run_roster, cell):
    with pytest.raises(CommandError):
        run_roster(f"{HEADER}Ann,{cell}\n")
    assert stored() == []


@pytest.mark.parametrize(
    ("row", "added"),
    [
        ("J. Smit,0812345", []),
        ("Jan Smit,812345", []),
        ("Jan Smit,", []),
        ("Jan Smit,7000001", [("Jan Smit", "7000001")]),
        ("Eva Roth,0812345", [("Eva Roth", "0812345")]),
    ],
)
def test_matching(run_roster, pool, row, added):
    build.member(pool, build.player("Jan Smit", federation_id="0812345"))
    run_roster(f"{HEADER}{row}\n")
    assert stored() == [("Jan Smit", "0812345"), *added]


def test_namesakes_stay_apart_when_the_list_comes_again(run_roster):
    text = f"{HEADER}Jan Smit,7000001\nJan Smit,7000002\n"
    run_roster(text)
    assert "nothing new" in run_roster(text)
    assert stored() == [("Jan Smit", "7000001"), ("Jan Smit", "7000002")]


def test_a_file_for_excel_keeps_the_zeros_and_imports_again(pool, tmp_path):
    build.member(pool, build.player("Ann", federation_id="0812345"))
    call_command("export_players", pool.slug, output=tmp_path / "players.csv")
    text = (tmp_path / "players.csv").read_text(encoding="utf-8")
    assert text.splitlines()[1].endswith(",'0812345")
    assert ids_read(text) == ["0812345"]


def test_the_workbook_has_it_as_text(client, pool):
    build.member(pool, build.player("Ann", federation_id="0812345"), rating=1500)
    file = b"".join(client.get(reverse("download", args=[pool.slug, "ratings.xlsx"])))
    assert b"<t>0812345</t>" in ZipFile(BytesIO(file)).read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("private", [True, False])
def test_only_who_may_see_an_id_finds_or_downloads_it(pool, private):
    ann = build.player("Ann", federation_id="A01234", fide_id=1503014, private=private)
    build.member(pool, ann)
    for text in ("a01234", " 1503014"):
        assert list(Viewer.operator().search(text)) == [ann]
        assert list(Viewer().search(text)) == ([] if private else [ann])
    assert not Viewer.operator().search("A0123")
    (row,) = roster_table(Contents(pool, Viewer())).rows
    assert row[-1] == ("" if private else "A01234")


def test_a_second_record_of_a_private_player_is_private(db):
    build.player("Zoe Quist", federation_id="A01234", private=True)
    assert build.player("Mrs Other", federation_id="a01234").private
    assert not build.player("Bob Day", federation_id="A01235").private


def test_anonymizing_erases_it_and_it_brings_no_name_back(run_roster, pool):
    run_roster(f"{HEADER}Zoe Quist,K51234\n")
    build.game(pool, Player.objects.get(), "1-0", "Bob")
    pool.description = "Licence K51234 has lapsed"
    pool.save()
    anonymize(Player.objects.get(name="Zoe Quist"), Viewer.operator())
    run_roster(f"{HEADER}Zoe Married,K51234\n")
    assert not [
        table for table, text in every_table().items() if "k51234" in text or "married" in text
    ]


def test_a_merge_says_that_they_differ(pool):
    kept, other = (build.player(f"Ann {text}", federation_id=text) for text in ("A1", "B2"))
    assert "A1 is kept, not B2." in merge(kept, other)[0]


@pytest.mark.parametrize(
    "header",
    [
        "Wit;Bondsnummer wit;Zwart;Bondsnummer zwart",
        "Weiß;DSB-ID;Schwarz;DSB-ID",
        "Blancs;N° FFE blancs;Noirs;N° FFE noirs",
        "white;white_federation_id;black;black_federation_id",
    ],
)
def test_a_file_of_games_matches_by_it_and_fills_gaps(run, pool, header):
    build.member(pool, build.player("Jan Smit", federation_id="0812345"))
    build.member(pool, "Eva Roth")
    text = f"date;{header};result\n2025-03-04;J. Smit;812345;Eva Roth;7000002;1-0\n"
    text += "2025-03-04;Bo Ott;7000003;Eva Roth;;0-1\n"
    run(text)
    assert "nothing new" in run(text)
    assert stored() == [("Jan Smit", "0812345"), ("Eva Roth", "7000002"), ("Bo Ott", "7000003")]


def test_beside_games_a_shared_or_mangled_id_is_left_out_and_the_game_kept(run, pool):
    said = run(
        "date;white;white zps-nr;black;black zps-nr;result\n"
        "2025-03-04;Ann Ott;C0310;Bo Ott;C0310;1-0\n2025-03-04;Cy Lee;1.23E+11;Bo Ott;;1-0\n"
    )
    assert "“C0310” stands beside several" in said
    assert "“1.23E+11” in row 3" in said
    assert (pool.games.count(), {held for _name, held in stored()}) == (2, {""})


def test_namesakes_can_play_each_other(run, pool):
    run("date;Wit;KNSB-id wit;Zwart;KNSB-id zwart;result\n2025-03-04;Jan Smit;71;Jan Smit;72;1-0\n")
    assert (pool.games.count(), stored()) == (1, [("Jan Smit", "71"), ("Jan Smit", "72")])
