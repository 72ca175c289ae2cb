import pytest
from django.urls import reverse

from games import ledger, news
from games.identity.anonymizing import anonymize
from games.identity.merging import merge
from games.identity.merging import undo as undo_merge
from games.identity.models import Merge
from games.importing.models import ImportedRow
from games.importing.undoing import undo
from players.models import Player, Spelling
from players.viewer import Viewer
from tests import build
from tests.games.importing import files
from tests.games.importing.files import (
    answer,
    confirm,
    members,
    send,
    sheet,
    stored,
    trf,
    undo_latest,
    upload,
)

ROWS = ["4 Ann 1-0 Bob", "5 Cy 0-1 Ann", "6 Di 1/2 Bob"]


def test_an_undo_is_previewed_and_leaves_the_pool_as_it_was(run, as_organizer, pool):
    build.game(pool, "Ann", "1-0", "Eve")
    before = build.ratings(pool)
    run(sheet(*ROWS))
    address = reverse("undo_import", args=[pool.slug, pool.imports.get().pk])
    shown = build.text(as_organizer.get(address))
    assert "Its 3 games are deleted" in shown
    assert "3 players whom it added leave" in shown
    assert "This would move 1 rating" in shown
    assert pool.games.count() == 4
    build.confirm(as_organizer, address, {})
    assert build.ratings(pool) == before
    assert Player.objects.count() == 2
    assert ledger.verify(pool) == 0
    assert not ImportedRow.objects.exists()
    assert as_organizer.get(address).status_code == 404
    assert run(sheet(*ROWS)).startswith("Imported 3 games")


def test_players_used_since_stay(run, pool):
    run(sheet(*ROWS, "7 Eve 1-0 Fay"))
    build.game(pool, "Ann", "1-0", "Gus")
    build.account("bob", plays=build.player("Bob"))
    cy = pool.memberships.get(player__name="Cy")
    cy.rating = 1800
    cy.save()
    blitz = build.pool("blitz")
    build.game(blitz, "Di", "1-0", "Gus")
    undo_latest(pool)
    assert members(pool) == ["Ann", "Bob", "Cy", "Gus"]
    assert members(blitz) == ["Di", "Gus"]
    assert not Player.objects.filter(name__in=["Eve", "Fay"]).exists()
    assert ledger.verify(pool) == ledger.verify(blitz) == 0


def test_imports_can_be_undone_oldest_first(run, as_organizer, pool):
    run(sheet(*ROWS))
    run(sheet(*ROWS[1:], "7 Ann 1-0 Eve"))
    oldest = pool.imports.last()
    address = reverse("undo_import", args=[pool.slug, oldest.pk])
    assert "2 games stay, because a later import has them" in build.text(as_organizer.get(address))
    build.confirm(as_organizer, address, {})
    assert stored(pool) == [*ROWS[1:], "7 Ann 1-0 Eve"]
    undo_latest(pool)
    assert not Player.objects.exists()


def test_a_game_moved_to_another_pool_stays(run, pool):
    run(sheet(*ROWS))
    game = pool.games.first()
    game.pool = build.pool("blitz")
    game.save()
    undo_latest(pool)
    assert stored(game.pool) == ROWS[:1]


@pytest.mark.parametrize("decision", ["keep", "correct"])
def test_a_game_that_was_there_before_is_put_back(as_organizer, pool, decision):
    build.game(pool, "Bob", "1/2", "Ann")
    confirm(send(upload(as_organizer, pool, sheet(*ROWS)), rest=decision))
    undo_latest(pool)
    assert stored(pool) == ["4 Bob 1/2 Ann"]
    assert ledger.verify(pool) == 0


def test_a_wrongly_settled_spelling_is_forgotten(as_organizer, pool):
    build.member(pool, "Schmidt")
    page = upload(as_organizer, pool, sheet("4 Schmitt 1-0 Bob"))
    confirm(send(page, **answer(page, "Schmitt", "Schmidt")))
    assert Spelling.objects.exists()
    undo_latest(pool)
    assert not Spelling.objects.exists()


def test_a_rosters_values_are_put_back_but_nobody_becomes_public(run_roster, pool):
    build.member(pool, "Ann", rating=1400)
    edited = build.member(pool, "Bob", rating=1400).memberships.get()
    run_roster("name,rating,private\nAnn,1600,yes\nBob,1600,\nCy,1700,\n")
    edited.rating = 1650
    edited.save()
    undo_latest(pool)
    assert build.ratings(pool) == {"Ann": 1400, "Bob": 1650}
    assert build.player("Ann").private


def test_a_tournament_goes_with_its_event_and_is_announced_first(run, pool):
    run(trf(("Ann", 1, 1980, "2 w 1"), ("Bob", 2, 1990, "1 b 0"), ("Cy", 3, 1970, "0000 - H")))
    expected, heard = [([pool.games.get()], [pool.events.get().pk])], []

    def listen(games, events, **told):
        heard.append((list(games), events))

    news.undoing_import.connect(listen)
    undo_latest(pool)
    news.undoing_import.disconnect(listen)
    assert heard == expected
    assert not pool.events.exists()
    assert not Player.objects.exists()


def test_a_pool_can_be_deleted_after_its_games(run, pool):
    run(sheet(*ROWS))
    pool.games.all().delete()
    pool.delete()
    assert not ImportedRow.objects.exists()


def test_a_list_imported_before_the_games_takes_its_opening_values_back(run, run_roster, pool):
    run_roster("name,rating,birth year\nAnn,1900,1980\nBob,1700,2020\n")
    run(sheet("4 Ann 1-0 Bob"))
    undo(pool.imports.last(), Viewer.operator())
    assert build.ratings(pool) == {"Ann": 1220, "Bob": 1180}
    assert list(Player.objects.values_list("birth_year", flat=True)) == [None, 2020]


def test_two_lists_are_undone_oldest_first(run_roster, pool):
    build.member(pool, "Ann", rating=1400)
    build.member(pool, "Bob", rating=1400)
    run_roster("name,rating\nAnn,1500\nBob,1500\nCy,1500\n")
    run_roster("name,rating\nAnn,1600\nBob,1500\nCy,1600\n")
    undo(pool.imports.last(), Viewer.operator())
    assert build.ratings(pool) == {"Ann": 1600, "Bob": 1500, "Cy": 1600}
    undo_latest(pool)
    assert build.ratings(pool) == {"Ann": 1400, "Bob": 1400}


def test_a_value_typed_between_two_lists_outlasts_both(run_roster, pool):
    run_roster("name,rating\nAnn,1500\n")
    place = pool.memberships.get()
    place.rating = 1550
    place.save()
    run_roster("name,rating\nAnn,1600\n")
    undo(pool.imports.last(), Viewer.operator())
    undo_latest(pool)
    assert list(pool.memberships.values_list("rating", "games")) == [(1550, 0)]


def test_a_game_whose_date_is_put_back_gets_its_place_again(run, pool):
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(pool, "Cy", "1-0", "Di")
    run(sheet("5 Ann 1-0 Bob"), "--known-games", "correct")
    assert stored(pool) == ["4 Cy 1-0 Di", "5 Ann 1-0 Bob"]
    undo_latest(pool)
    assert stored(pool) == ["4 Ann 1-0 Bob", "4 Cy 1-0 Di"]
    assert ledger.verify(pool) == 0


def test_an_adjustment_that_a_later_file_has_too_stays(run, pool):
    text = "date,white,black,result,adjustment\n2025-03-04,Ann,,,50\n"
    run(text)
    run(text + "2025-03-05,Bob,Cy,1-0,\n")
    undo(pool.imports.last(), Viewer.operator())
    assert build.ratings(pool)["Ann"] == 1250
    undo_latest(pool)
    assert not Player.objects.exists()


def test_a_player_whom_two_pools_imported_goes_with_the_second_undo(run, pool):
    blitz = build.pool("blitz")
    for each in (pool, blitz):
        run(sheet(*ROWS), into=each)
    undo_latest(pool)
    assert members(blitz) == ["Ann", "Bob", "Cy", "Di"]
    undo_latest(blitz)
    assert not Player.objects.exists()


def test_a_list_that_repeats_a_rating_does_not_stop_a_merge_being_undone(run_roster, pool):
    build.member(pool, "Di", rating=1700)
    merge(build.player("Diana"), build.player("Di"))
    run_roster("name,rating\nDiana,1700\n")
    undo_merge(Merge.objects.get())
    assert build.ratings(pool) == {"Di": 1700}


def test_a_player_whose_name_was_not_kept_leaves_too(pool, as_organizer):
    other = build.pool("other")
    anonymize(build.member(other, "Greta"), Viewer.operator())
    files.confirm(files.send(files.upload(as_organizer, pool, files.sheet("4 Greta 1-0 Bob"))))
    assert other.memberships.get().player.memberships.count() == 2
    files.undo_latest(pool)
    assert files.members(pool) == []


def test_the_page_says_when_a_tournament_goes(run, as_organizer, pool):
    def says_so(source):
        page = as_organizer.get(reverse("undo_import", args=[pool.slug, source.pk]))
        return "Its tournament is deleted" in build.text(page)

    ann, bob = ("Ann", 1, 1980, "2 w 1"), ("Bob", 2, 1990, "1 b 0")
    run(trf(ann, bob))
    assert says_so(pool.imports.get())
    run(trf((*ann, "2 b ="), (*bob, "1 w =")))
    assert [says_so(source) for source in pool.imports.all()] == [False, False]
    undo(pool.imports.last(), Viewer.operator())
    assert says_so(pool.imports.get())
