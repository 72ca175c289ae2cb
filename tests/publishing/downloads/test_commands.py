import csv
from datetime import date
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from games.models import Adjustment
from tests import build
from tests.tournaments import events


def printed(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def rows(*arguments, columns):
    return [row[:columns] for row in csv.reader(StringIO(printed(*arguments)))]


@pytest.fixture
def played(pool):
    build.member(pool, "Réti", rating=1500, games=40)
    build.member(pool, build.player("Zoë", private=True), rating=1700, games=60)
    build.member(pool, "Newcomer")
    build.game(pool, "Réti", "1-0", "Zoë")
    return pool


def test_ratings_list_everyone_best_first_with_real_names(played):
    assert rows("export_ratings", "ladder", columns=3) == [
        ["name", "rating", "games"],
        ["Zoë", "1682", "61"],
        ["Réti", "1524", "41"],
        ["Newcomer", "1200", "0"],
    ]


def test_ratings_as_of_an_earlier_day(played):
    assert rows("export_ratings", "ladder", "--as-of", "2025-03-03", columns=3)[1:] == [
        ["Zoë", "1700", "60"],
        ["Réti", "1500", "40"],
        ["Newcomer", "1200", "0"],
    ]


def test_games_come_in_order_with_adjustments_and_without_void_ones(played):
    build.game(played, "Zoë", "1/2", "Réti", voided=True)
    build.game(played, "Zoë", "-/+", "Réti", day=date(2025, 1, 1))
    Adjustment.objects.create(pool=played, player=build.player("Réti"), day=build.DAY, points=-5)
    assert rows("export_games", "ladder", columns=5) == [
        ["date", "white", "black", "result", "rated"],
        ["2025-01-01", "Zoë", "Réti", "0-1 forfeit", "no"],
        ["2025-03-04", "Réti", "", "", ""],
        ["2025-03-04", "Réti", "Zoë", "1-0", "yes"],
    ]


def test_output_is_utf8_on_any_console_and_only_a_file_is_marked(played, tmp_path):
    console = TextIOWrapper(BytesIO(), encoding="ascii")
    call_command("export_games", "ladder", stdout=console)
    call_command("export_games", "ladder", "--output", tmp_path / "games.csv")
    assert console.buffer.getvalue().startswith(b"date,")
    assert "Réti".encode() in console.buffer.getvalue()
    assert (tmp_path / "games.csv").read_bytes().startswith(b"\xef\xbb\xbfdate,")


@pytest.mark.parametrize("command", ["export_ratings", "export_players", "export_standings"])
def test_every_export_can_write_a_file(played, tmp_path, command):
    events.begin(played, [build.player("Réti"), build.player("Zoë")])
    assert printed(command, "ladder", "--output", tmp_path / "out.csv") == ""
    assert (tmp_path / "out.csv").read_bytes() == printed(command, "ladder").encode("utf-8-sig")


def test_faults_get_one_line(played, tmp_path):
    with pytest.raises(CommandError, match="There is no pool 'blitz'"):
        printed("export_ratings", "blitz")
    with pytest.raises(CommandError, match="No such file"):
        printed("export_games", "ladder", "--output", tmp_path / "missing" / "games.csv")
