import csv
from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from games.importing.undoing import undo
from games.reading.trf import parse_trf
from players.viewer import Viewer
from tests import build
from tests.tournaments import events
from tests.tournaments.tables import read_table, table
from tournaments import entries, lifecycle, pairing
from tournaments.arbiter.crosstable import Colour
from tournaments.arbiter.trf_writer import TrfEntrant, TrfReport, write_trf
from tournaments.format import chart_of
from tournaments.trf_export import export_trf


@pytest.fixture
def save(tmp_path):
    def save(crosstable, planned_rounds, **details):
        entrants = {n: TrfEntrant(events.NAMES[n - 1], 1500 + n) for n in crosstable.rows}
        dates = [build.DAY] * crosstable.rounds
        report = TrfReport(crosstable, entrants, planned_rounds, "Cup", round_dates=dates)
        (tmp_path / "cup.trf").write_text(write_trf(replace(report, **details)))
        return tmp_path / "cup.trf"

    return save


def test_a_real_swiss_gives_the_expected_standings_for_every_player(pool, real_data):
    events.import_trf(pool, real_data / "trf/weekly-swiss-2018.trf")
    lines = (real_data / "expected/weekly-swiss-2018.standings.csv").read_text().splitlines()
    expected = list(csv.DictReader(lines))

    def figures(rows):
        return {row["number"]: [float(row[column]) for column in expected[0]] for row in rows}

    assert len(expected) == 137
    assert figures(events.exported_standings(pool)) == figures(expected)


def test_each_round_of_a_real_open_is_paired_as_it_was(pool, real_data):
    path = real_data / "trf/aeroflot-2026.trf"
    tournament = events.import_trf(pool, path, "--date", "2025-03-04")
    lifecycle.change_settings(tournament, planned_rounds=9)
    real = read_table(path.read_text())

    for number in range(8, 0, -1):
        cells = {player: row[number - 1] for player, row in real.rows.items()}
        pool.games.filter(round=str(number)).update(voided=True)
        lifecycle.take_back(tournament, number)
        pairing.pair_round(tournament, number, build.DAY)

        paired = chart_of(tournament).crosstable.rows
        assert {n: (row[-1].opponent, row[-1].colour) for n, row in paired.items()} == {
            n: (cell.opponent, cell.colour) for n, cell in cells.items()
        }
        lifecycle.take_back(tournament, number)


@pytest.mark.parametrize("name", ["lichess-2024", "swiss-manager", "trf26"])
def test_other_programs_files_keep_their_numbers_and_points(pool, real_data, name):
    path = real_data / f"trf/{name}.trf"
    file = parse_trf(path.read_text())

    tournament = events.import_trf(pool, path)

    assert chart_of(tournament).crosstable.totals == {
        player.number: sum(cell.points for cell in player.cells[: file.rounds_paired])
        for player in file.players
    }


def test_a_swiss_in_progress_goes_on_with_its_byes_and_pairs_kept_apart(pool, save):
    crosstable = table("3w1", "4b1", "1b0", "2w0", "Z")
    path = save(crosstable, 3, kept_apart=[(1, 2)], byes_to_come=[("H", 2, 5)])

    tournament = events.import_trf(pool, path)
    events.pair(tournament)

    assert events.pairings(tournament) == "Dee-Ann Bob-Cyd"
    assert events.points(tournament)["Eli"] == 0.5


def test_a_round_robin_in_progress_gets_its_remaining_rounds(pool, save):
    tournament = events.import_trf(
        pool, save(table("4w1", "3w?", "2b?", "1b0", round_robin=True), 3)
    )

    assert (tournament.kind, len(chart_of(tournament).open_boards)) == ("single", 5)
    assert events.pairings(tournament) == "Bob-Dee Cyd-Ann"


def test_a_later_file_brings_the_same_tournament_up_to_date(pool, save):
    first = events.import_trf(pool, save(table("3w1", "4b?", "1b0", "2w?"), 3))
    second = events.import_trf(pool, save(table("3w1 2b=", "4b1 1w=", "1b0 H", "2w0 Z"), 3))

    assert first == second
    assert events.points(second) == {"Ann": 1.5, "Bob": 1.5, "Cyd": 0.5, "Dee": 0}

    undo(pool.imports.latest("pk"), Viewer.operator())
    assert events.points(first) == {"Ann": 1, "Bob": 0, "Cyd": 0, "Dee": 0}
    assert first.rounds.count() == 1


def test_undoing_its_import_removes_a_tournament_unless_it_has_gone_on(pool, save):
    tournament = events.import_trf(pool, save(table("3w1", "4b1", "1b0", "2w0"), 3))
    events.pair(tournament)
    events.record(events.board(tournament, "Ann"), "1-0")
    with pytest.raises(ValidationError, match="has gone on"):
        undo(pool.imports.get(), Viewer.operator())

    events.record(events.board(tournament, "Ann"), "")
    undo(pool.imports.get(), Viewer.operator())

    assert not pool.tournaments.exists()


def test_the_columns_are_those_of_trf16(pool):
    build.player("Ann", fide_id=1503014, birth_year=1990)
    tournament = events.begin(pool, 3, first_colour=Colour.BLACK.value)
    entries.withdraw(tournament, [build.player("Cyd")])
    events.finish_round(tournament, "1/2")

    lines = export_trf(chart_of(tournament), Viewer.operator()).splitlines()
    ann = next(line for line in lines if line.startswith("001"))

    columns = [
        (5, 8),
        (15, 47),
        (49, 52),
        (58, 68),
        (70, 79),
        (81, 84),
        (92, 95),
        (97, 97),
        (99, 99),
    ]
    fields = [ann[first - 1 : last].strip() for first, last in columns]
    assert fields == ["1", "Ann", "2000", "1503014", "1990", "0.5", "2", "b", "="]


def test_the_command_prints_the_latest_or_the_chosen_tournament(pool):
    with pytest.raises(CommandError, match="has no tournament"):
        events.exported_standings(pool)
    players = [build.member(pool, "=Ann", rating=1600), build.member(pool, "Bob", rating=1500)]
    first = events.begin(pool, players)
    events.finish_round(first)
    events.finish_round(events.begin(pool, players, "single"), "1/2")

    assert [*events.exported_standings(pool)[0].values()] == ["1", "'=Ann", "0.5", "", "", "0.25"]
    assert events.exported_standings(pool, "--tournament", first.pk)[1]["buchholz"] == "1"
    with pytest.raises(CommandError, match=rf"There are: {first.pk} \(Open\)"):
        events.exported_standings(pool, "--tournament", 10**30)
