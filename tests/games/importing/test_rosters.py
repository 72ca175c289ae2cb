import pytest
from django.core.management import CommandError

from games import ledger
from players.models import Player
from players.viewer import Viewer
from pools.systems import PRESETS
from publishing.downloads.contents import Contents
from tests import build
from tests.games.importing.files import confirm, members, send, sheet, upload


def test_every_column_is_saved(run_roster, pool):
    run_roster(
        "name,rating,games,peak,floor,deviation,volatility,birth year,private\n"
        "Ann,1610,40,1700,1400,85,0.05,1980,yes\nBob,,,,,,,,\n"
    )
    columns = ("rating", "games", "peak", "floor", "deviation", "volatility")
    assert list(pool.memberships.order_by("pk").values_list(*columns)) == [
        (1610, 40, 1700, 1400, 85, 0.05),
        (None, 0, None, None, None, None),
    ]
    assert list(Player.objects.values_list("birth_year", "private")) == [
        (1980, True),
        (None, False),
    ]
    assert build.ratings(pool)["Ann"] == 1610


def test_a_new_opening_rating_replays_the_games(run, run_roster, pool):
    run(sheet("4 Ann 1/2 Bob"))
    assert run_roster("name,rating\nann,1900\nBob,1900\n") == "Imported 2 players updated.\n"
    assert build.ratings(pool) == {"Ann": 1900, "Bob": 1900}
    assert ledger.verify(pool) == 0


def test_an_empty_cell_clears_nothing(run_roster, pool):
    header = "name,rating,games,birth year,private\n"
    run_roster(header + "Ann,1610,40,1980,yes\n")
    assert run_roster(header + "Ann,,,,\n") == "Imported nothing new.\n"
    assert build.ratings(pool) == {"Ann": 1610}


@pytest.mark.parametrize(
    ("known", "row"), [({"private": True}, "Ann,,no"), ({"birth_year": 2020}, "Ann,1980,")]
)
def test_a_private_player_is_not_made_public(run_roster, pool, known, row):
    build.member(pool, build.player("Ann", **known))
    assert "Ann stays private" in run_roster(f"name,birth year,private\n{row}\n")
    assert Player.objects.get().is_private


def test_a_junior_who_asked_for_privacy_keeps_it_past_18(run_roster, pool):
    build.member(pool, build.player("Ann", private=True))
    run_roster("name,birth year,private\nAnn,2020,no\n")
    assert list(Player.objects.values_list("birth_year", "private")) == [(2020, True)]


def test_an_organizer_does_not_change_a_person_shared_with_another_pool(as_organizer, pool):
    build.member(pool, "Ann")
    build.member(pool, "Bob")
    build.member(build.pool("blitz"), "Ann")
    text = "name,rating,birth year,private\nAnn,1600,1980,yes\nBob,1700,1970,yes\n"
    page = upload(as_organizer, pool, text, "players")
    assert "Ann also plays in a pool that you do not run" in build.text(page)
    confirm(page)
    assert list(Player.objects.values_list("birth_year", "private")) == [
        (None, False),
        (1970, True),
    ]
    assert build.ratings(pool) == {"Ann": 1600, "Bob": 1700}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bob,9000,", "opening rating cannot be 9000"),
        ("Bob,1500,2999", "row 3"),
        ("ANN,1700,", "Ann is also in row 2"),
    ],
)
def test_a_bad_row_stops_everything(run_roster, pool, row, cause):
    with pytest.raises(CommandError, match=cause):
        run_roster(f"name,rating,birth year\nAnn,1600,\n{row}\n")
    assert members(pool) == []


def test_ids_keep_namesakes_apart_from_one_file_to_the_next(run, run_roster, pool):
    roster = "id,name,rating\n70,Ann,1400\n80,Ann,1900\n"
    run_roster(roster)
    assert "nothing new" in run_roster(roster)
    run("date,white,black,result,white_id,black_id\n2025-03-04,Ann,Ann,1-0,80,70\n")
    game = pool.games.get()
    assert [side.memberships.get().rating for side in (game.white, game.black)] == [1900, 1400]


def test_a_list_uploaded_as_games_can_be_switched(as_organizer, pool):
    page = upload(as_organizer, pool, "name,rating\nAnn,1600\nBob,1700\n")
    confirm(send(page, kind="players"))
    assert build.ratings(pool) == {"Ann": 1600, "Bob": 1700}


def provisional(pool):
    places = Contents(pool, Viewer.operator()).places()
    return {place.player.name for place in places if place.provisional}


@pytest.mark.parametrize("preset", sorted(PRESETS.keys() - {"fixed-k"}))
def test_a_rating_is_established_unless_the_file_says_otherwise(run_roster, db, preset):
    pool = build.pool("other", preset)
    text = "name,rating,games\nAnn,1850,\nBob,1380,90\nCy,1500,3\nDi,1500?,\nEd,1500P4,\nFay,,\n"
    run_roster(text, into=pool)
    assert provisional(pool) == {"Cy", "Di", "Ed", "Fay"}


def test_the_organizer_can_say_that_ratings_are_provisional(run, as_organizer, pool):
    page = upload(as_organizer, pool, "name,rating\nAnn,1850\n", "players")
    assert "earlier games 25" in build.text(page)
    confirm(send(page, provisional="on"), provisional="on")
    run("name,rating\nBob,1850\n", "--provisional", command="import_players")
    assert provisional(pool) == {"Ann", "Bob"}


def test_a_list_that_repeats_a_stored_rating_leaves_it_provisional(run_roster, pool):
    build.member(pool, "Ann", rating=1850)
    assert "nothing new" in run_roster("name,rating\nAnn,1850\n")
    assert provisional(pool) == {"Ann"}
