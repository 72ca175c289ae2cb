"""Importing what the pool may have already."""

from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError

from games import ledger
from games.entry import place_before
from games.identity.anonymizing import anonymize
from games.identity.merging import merge
from games.importing.models import ImportedRow, digest
from players.models import Player
from players.viewer import Viewer
from pools.models import Club
from tests import build
from tests.games.importing.files import (
    answer,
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


@pytest.mark.parametrize("row", build.some_quick(CHANGES, CHANGES[0]))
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


def test_a_result_changed_and_changed_back_is_asked_about_each_time(run, pool):
    changed = [*ROWS[:3], "11 Bob 1-0 Cy", ROWS[4]]
    run(sheet(*ROWS))
    run(sheet(*changed), "--known-games", "correct")
    with pytest.raises(CommandError, match=r"1 row may be in the pool already.*--known-games"):
        run(sheet(*ROWS))
    run(sheet(*ROWS), "--known-games", "correct")
    assert stored(pool) == ROWS


def game_of(event="", round_="", rated=""):
    heading = "date,white,black,result,event,round,rated"
    return f"{heading}\n2025-03-04,Ann,Bob,1-0,{event},{round_},{rated}\n"


def test_a_changed_rated_cell_is_a_correction(run, as_organizer, pool):
    run(game_of(rated="yes"))
    page = upload(as_organizer, pool, game_of(rated="no"))
    assert "4 Mar 2025 · unrated Ann" in build.text(page)
    confirm(send(page, rest="correct"))
    assert (pool.games.get().rated, build.ratings(pool)) == (False, {})
    run(game_of(), "--known-games", "correct")
    assert pool.games.get().rated


def test_a_game_made_unrated_by_hand_stays_so_through_a_correction(run, pool):
    run(sheet(*ROWS))
    game = pool.games.last()
    game.rated = False
    game.save()
    assert "nothing new" in run(sheet(*ROWS))
    run(sheet(*ROWS[:4], "11 Di 0-1 Ann"), "--known-games", "correct")
    assert list(pool.games.values_list("result", "rated"))[-1] == ("0-1", False)


def test_a_game_of_another_event_and_round_is_another_game(run, pool):
    run(game_of("Rapid", 1))
    assert run(game_of("Blitz", "Final")).startswith("Imported 1 game.")
    assert list(pool.games.values_list("round", flat=True)) == ["1", "Final"]
    for same in (game_of("RAPID", 1), game_of("Blitz", "Final"), game_of()):
        assert "nothing new" in run(same)


@pytest.mark.parametrize(("event", "round_"), [("Blitz", 1), ("Rapid", 2), ("", 2)])
def test_a_game_of_another_event_or_round_is_asked_about(run, event, round_):
    run(game_of("Rapid", 1))
    with pytest.raises(CommandError, match="1 row may be in the pool already"):
        run(game_of(event, round_))


def test_an_event_is_one_whatever_the_case_of_its_accents(run, as_organizer, pool):
    text = game_of("Été Open") + "2025-03-05,Bob,Ann,1-0,été  open,,\n"
    confirm(send(upload(as_organizer, pool, text), all_events="on"), all_events="on")
    run(text + "2025-03-06,Bob,Ann,1-0,ÉTÉ OPEN,,\n")
    assert pool.events.get(name="Été Open").games.count() == pool.games.count() == 3


SHORT = "date,white,black,result\n2025-03-04,A. Lee,Day,1-0\n2025-03-04,Cy,A. Lee,1/2\n"
FILLED_OUT = SHORT.replace("A. Lee", "Ann Lee").replace("Day", "Bob Day").replace("Cy", "Cyril Ng")


@pytest.mark.parametrize(
    ("choice", "name"), [("A. Lee, renamed", "Ann Lee"), ("A. Lee ·", "A. Lee")]
)
def test_names_that_were_filled_out_are_asked_about(run, as_organizer, pool, choice, name):
    run(SHORT)
    grown = FILLED_OUT.replace("result\n", "result\n2025-03-04,Di,Ed,1-0\n")
    with pytest.raises(CommandError, match=r"new names for players.*--known-games"):
        run(grown)
    page = upload(as_organizer, pool, grown)
    confirm(send(page, **answer(page, "Ann Lee", choice)))
    assert stored(pool) == ["4 Di 1-0 Ed", f"4 {name} 1-0 Bob Day", f"4 Cyril Ng 1/2 {name}"]
    assert "nothing new" in run(grown)
    undo_latest(pool)
    assert members(pool) == ["A. Lee", "Cy", "Day"]


def test_names_filled_out_in_an_undated_sheet(run, pool):
    run(SHORT.replace("2025-03-04", ""), "--date", "2025-03-04")
    run(FILLED_OUT.replace("2025-03-04", ""), "--date", "2025-03-11", "--known-games", "keep")
    assert stored(pool) == ["4 A. Lee 1-0 Day", "4 Cy 1/2 A. Lee"]


def test_nicknames_given_up_all_at_once_are_told_by_their_games(run):
    text = sheet("4 Ace 1-0 Doc", "5 Doc 1/2 Ace", "6 Ace 0-1 Doc")
    run(text)
    with pytest.raises(CommandError, match="new names"):
        run(text.replace("Ace", "Ann Lee").replace("Doc", "Bob Day"))


def test_a_day_put_in_another_order_by_hand_or_only_sorted_in_the_sheet_keeps_it(run, pool):
    run(sheet(*ROWS))
    assert "nothing new" in run(sheet(*reversed(ROWS[:3]), *ROWS[3:]))
    game = pool.games.last()
    place_before(game, pool.games.get(result="1/2"))
    game.save()
    run(sheet(*ROWS, "11 Cy 1-0 Di"))
    assert stored(pool) == [*ROWS[:3], ROWS[4], ROWS[3], "11 Cy 1-0 Di"]


def test_a_sheet_imported_before_extras_were_recorded_adds_nothing(run, pool):
    text = "date,white,black,result,round,event\n2025-03-05T03:30Z,Ann,Bob,1-0,1/4 final,Cup\n"
    run(text)
    pool.games.update(round="1")
    pool.imports.update(games_had=[])
    ImportedRow.objects.update(event_digest=None, round_digest=digest("1"))
    Club.objects.create(time_zone="America/Los_Angeles")
    assert "nothing new" in run(text)
    assert "nothing new" in run(text + "\n")
    assert stored(pool) == ["5 Ann 1-0 Bob"]
