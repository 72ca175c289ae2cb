"""Importing what the pool may have already."""

from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError

from games import ledger
from games.identity.anonymizing import anonymize
from games.identity.merging import merge
from players.models import Player
from players.viewer import Viewer
from tests import build
from tests.importing.files import (
    confirm,
    members,
    send,
    sheet,
    step,
    stored,
    trf,
    undo_latest,
    upload,
)

ROWS = ["4 Ann 1-0 Bob", "4 Ann 1-0 Bob", "4 Cy 0-1 Ann", "11 Bob 1/2 Cy", "11 Di 1-0 Ann"]


def test_identical_rows_all_count_and_the_same_file_adds_nothing(run, pool):
    run(sheet(*ROWS))
    assert run(sheet(*ROWS)) == "Imported nothing new. Already in the pool: 5 rows.\n"
    assert stored(pool) == ROWS
    assert pool.imports.count() == 1


@pytest.mark.parametrize(
    ("place", "row"),
    [
        (0, "1 Di 1-0 Bob"),
        (0, "4 Di 1-0 Bob"),
        (2, "4 Ann 1-0 Bob"),
        (2, "4 Ann 0-1 Bob"),
        (4, "11 Cy 1-0 Di"),
        (5, "18 Ann 1-0 Bob"),
    ],
)
def test_a_new_row_is_added_where_it_sits(run, pool, place, row):
    run(sheet(*ROWS))
    grown = [*ROWS[:place], row, *ROWS[place:]]
    assert run(sheet(*grown)).startswith("Imported 1 game.")
    assert stored(pool) == grown
    assert ledger.verify(pool) == 0


def test_a_game_corrected_or_voided_since_still_matches(run, pool):
    run(sheet(*ROWS))
    first, second, third, *_ = pool.games.all()
    first.voided, second.result, third.played_on = True, "0-1", date(2025, 1, 1)
    third.white = build.player("Di")
    for game in (first, second, third):
        game.save()
    before = stored(pool)
    assert "nothing new" in run(sheet(*ROWS))
    assert stored(pool) == before


def test_a_known_sheet_is_read_in_the_date_order_that_it_had(run, pool):
    unclear = "date,white,black,result\n03/01/2024,Ann,Bob,1-0\n03/02/2024,Bob,Ann,1-0\n"
    run(unclear, "--date-order", "mdy")
    assert "nothing new" in run(unclear)
    run(unclear + "03/04/2024,Cy,Ann,1-0\n")
    assert pool.games.last().played_on == date(2024, 3, 4)
    with pytest.raises(CommandError, match="--date-order"):
        run("date,white,black,result\n05/06/2024,Ann,Bob,1-0\n")


def test_a_row_taken_out_of_the_sheet_is_pointed_out_and_its_game_stays(run, pool):
    run(sheet(*ROWS))
    assert "Bob ½–½ Cy of 11 Mar 2025 is no longer in this sheet" in run(sheet(*ROWS[:3], ROWS[4]))
    assert stored(pool) == ROWS


def test_a_renamed_player_is_still_meant_by_the_old_name(run, pool):
    run(sheet(*ROWS))
    ann = Player.objects.get(name="Ann")
    ann.name = "Annabel"
    ann.save()
    run(sheet(*ROWS, "18 Ann 1-0 Di"))
    run(sheet("25 Cy 1-0 Ann"))
    assert stored(pool)[5:] == ["18 Annabel 1-0 Di", "25 Cy 1-0 Annabel"]
    assert "Ann" not in members(pool)


def test_the_same_games_in_another_format_add_nothing(run, pool):
    run(sheet("4 Ann 1-0 Bob"))
    run('[Date "2025.03.04"]\n[White "ANN"]\n[Black "Bob"]\n[Result "1-0"]\n\n1-0\n')
    assert pool.games.count() == 1


CHANGES = ["11 Bob 1-0 Cy", "11 Cy 1/2 Bob", "12 Bob 1/2 Cy", "11 Bob 1/2 Di"]


@pytest.mark.parametrize("row", CHANGES)
def test_a_changed_row_stops_the_command(run, pool, row):
    run(sheet(*ROWS))
    listed = StringIO()
    with pytest.raises(CommandError, match="1 row may be in the pool already"):
        run(sheet(*ROWS[:3], row, ROWS[4], "18 Ann 1-0 Di"), "--skip-bad-rows", err=listed)
    assert listed.getvalue().startswith("row 5:")
    assert "imported as Bob ½–½ Cy, 2025-03-11" in listed.getvalue()
    assert stored(pool) == ROWS


@pytest.mark.parametrize("row", CHANGES)
@pytest.mark.parametrize("decision", ["keep", "correct", "add"])
def test_a_decision_is_carried_out_and_remembered(run, as_organizer, pool, row, decision):
    run(sheet(*ROWS))
    changed = sheet(*ROWS[:3], row, ROWS[4])
    page = upload(as_organizer, pool, changed)
    assert step(page) == "doubts"
    confirm(send(page, **{page.context["form"].asked[0].key: decision}))
    expected = {"keep": ROWS, "correct": [*ROWS[:3], row, ROWS[4]], "add": [*ROWS, row]}[decision]
    assert sorted(stored(pool)) == sorted(expected)
    assert "nothing new" in run(changed)
    assert ledger.verify(pool) == 0


def test_a_row_like_a_game_entered_by_hand_needs_a_decision(run, as_organizer, pool):
    build.game(pool, "Ann", "1-0", "Bob")
    with pytest.raises(CommandError, match="entered by hand"):
        run(sheet(*ROWS))
    page = upload(as_organizer, pool, sheet(*ROWS))
    assert "Entered by hand" in build.text(page)
    assert step(send(page)) == "doubts"
    confirm(send(page, rest="keep"))
    assert stored(pool) == ROWS


def test_the_same_file_read_month_first_is_not_added_twice(run, pool):
    text = "date,white,black,result\n" + "".join(f"0{d}/02/2025,Ann,Bob,1-0\n" for d in "3456")
    run(text, "--date-order", "dmy")
    with pytest.raises(CommandError, match="4 rows may be in the pool already"):
        run(text, "--date-order", "mdy")


def test_another_seasons_sheet_is_not_taken_for_changes(run, pool):
    run(sheet(*ROWS))
    run(sheet("20 Ann 1-0 Bob", "20 Cy 0-1 Ann", "4 Bob 0-1 Ann"))
    assert pool.games.count() == 8


def test_a_sheet_with_its_oldest_rows_cut_off_is_not_taken_for_changes(run, pool):
    later = ["12 Ann 1-0 Di", "12 Bob 1-0 Di"]
    run(sheet(*ROWS, *later))
    run(sheet(*ROWS[3:], *later, "20 Ann 1-0 Bob"))
    assert pool.games.count() == 8


NIGHT = "white,black,result\nAnn,Bob,1-0\nCy,Di,0-1\nAnn,Cy,1-0\n"


def test_an_undated_sheet_can_grow_under_another_date(run, pool):
    run(NIGHT, "--date", "2025-03-04")
    assert "nothing new" in run(NIGHT)
    run(NIGHT + "Bob,Di,1-0\n", "--date", "2025-03-11")
    assert stored(pool)[3:] == ["11 Bob 1-0 Di"]


def test_next_weeks_undated_list_loses_no_game_that_repeats_by_chance(run, pool):
    run(NIGHT, "--date", "2025-03-04")
    run("white,black,result\nAnn,Bob,1-0\nDi,Cy,0-1\nBob,Cy,1-0\n", "--date", "2025-03-11")
    assert pool.games.count() == 6


def test_an_undated_list_that_half_repeats_is_asked_about(run):
    run(NIGHT, "--date", "2025-03-04")
    with pytest.raises(CommandError, match="2 rows may be in the pool already"):
        run("white,black,result\nAnn,Bob,1-0\nCy,Di,0-1\nBob,Cy,1-0\n", "--date", "2025-03-11")


def test_a_merged_players_rows_still_match_and_an_undo_spares_the_one_kept(run, pool):
    kept = build.member(pool, "Diana", rating=1700)
    run(sheet(*ROWS))
    merge(kept, build.player("Di"))
    assert run(sheet(*ROWS, "18 Di 1-0 Bob")).startswith("Imported 1 game.")
    assert stored(pool)[4:] == ["11 Diana 1-0 Ann", "18 Diana 1-0 Bob"]
    undo_latest(pool)
    undo_latest(pool)
    assert build.ratings(pool) == {"Diana": 1700}


def test_a_tournament_imported_again_does_not_name_someone_anonymized(run, pool):
    text = trf(("Ann Xylo", 1, 1980, "2 w 1"), ("Bob", 2, 1990, "1 b 0"))
    run(text)
    anonymize(build.player("Ann Xylo"), Viewer.operator())
    assert "nothing new" in run(text)
    assert Player.objects.count() == 2
    assert not Player.objects.filter(fide_id=1).exists()
