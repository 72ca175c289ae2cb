import pytest
from django.core.management import CommandError

from players.models import Player, Spelling
from pools.models import Membership
from tests import build
from tests.games.importing.files import answer, confirm, members, send, sheet, step, stored, upload

WITH_IDS = "date,white,black,result,WhiteFideId,BlackFideId\n"


def against_bob(*names):
    return "date,white,black,result\n" + "".join(f'2025-03-04,"{n}",Bob,1-0\n' for n in names)


def namesake(pool, name, **fields):
    player = Player.objects.create(name=name, **fields)
    Membership.objects.create(pool=pool, player=player)
    return player


def test_case_spacing_unicode_form_and_order_make_one_player(run, pool):
    run(against_bob("Zoé Lee", "ZOÉ  LEE", "Zoe\u0301 Lee", "Lee, Zoé"))
    assert members(pool) == ["Bob", "Zoé Lee"]


def test_a_curled_apostrophe_is_the_same_name(run, pool):
    build.member(pool, "Pat O’Neil")
    run(against_bob("Pat O’Neil"))
    assert members(pool) == ["Bob", "Pat O’Neil"]


def test_numbered_names_stay_apart_and_are_no_near_misses(run, pool):
    assert "apart" not in run(against_bob("Player 01", "Player 02"))
    assert members(pool) == ["Bob", "Player 01", "Player 02"]


def test_an_equal_fide_id_joins_and_different_ones_keep_apart(run, pool):
    rows = ("Ann Lee,Bob,1-0,7,0", "A. Lee,Cy,1-0,7,0", "Ann Lee,Bob,0-1,8,0")
    run(WITH_IDS + "".join(f"2025-03-04,{row}\n" for row in rows))
    assert [game.white.fide_id for game in pool.games.all()] == [7, 7, 8]
    assert members(pool) == ["Ann Lee", "Ann Lee", "Bob", "Cy"]


def test_fide_ids_decide_against_the_pool_too(run, pool):
    married, other = namesake(pool, "Ann Day", fide_id=7), namesake(pool, "Bob", fide_id=9)
    run(WITH_IDS + "2025-03-04,Ann Lee,Bob,1-0,7,8\n")
    game = pool.games.get()
    assert game.white == married
    assert game.black != other


def test_the_pools_own_player_comes_first(run, pool):
    namesake(build.pool("blitz"), "Ann")
    own = namesake(pool, "Ann")
    assert "another pool" not in run(against_bob("Ann"))
    assert pool.games.get().white == own


def test_another_pools_player_is_joined_and_reported(run, pool):
    ann = build.member(build.pool("blitz"), "Ann")
    assert "“ann” is taken to be Ann, who joins from another pool" in run(against_bob("ann"))
    assert pool.games.get().white == ann


def test_another_pools_player_is_asked_about_in_the_browser(as_organizer, pool):
    ann = build.member(build.pool("blitz"), "Ann")
    page = upload(as_organizer, pool, against_bob("Ann"))
    assert "Another pool has this name" in build.text(page)
    confirm(send(page, **answer(page, "Ann", "Somebody new")))
    assert pool.games.get().white != ann


def test_a_name_of_several_players_needs_an_answer(run, as_organizer, pool):
    namesake(pool, "Ann", note="the mother")
    daughter = namesake(pool, "Ann", note="the daughter")
    with pytest.raises(CommandError, match="Several players could be “Ann”"):
        run(against_bob("Ann"))
    page = send(upload(as_organizer, pool, against_bob("Ann")))
    assert "Say who this is" in build.text(page)
    confirm(send(page, **answer(page, "Ann", "Ann (the daughter)")))
    assert pool.games.get().white == daughter
    assert "nothing new" in run(against_bob("Ann"))


def test_a_near_miss_is_never_merged_silently(run, pool):
    build.member(pool, "Anna Schmidt")
    assert "“Anna Schmitt” is kept apart from Anna Schmidt" in run(against_bob("Anna Schmitt"))
    assert members(pool) == ["Anna Schmidt", "Anna Schmitt", "Bob"]


def test_a_settled_spelling_is_remembered(run, as_organizer, pool):
    page = upload(as_organizer, pool, against_bob("Anna Schmidt", "Anna Schmidt", "Anna Schmitt"))
    confirm(send(page, **answer(page, "Anna Schmitt", "Anna Schmidt")))
    run("date,white,black,result\n2025-03-09,anna schmitt,Cy,1-0\n")
    assert members(pool) == ["Anna Schmidt", "Bob", "Cy"]
    assert Spelling.objects.get().key == "annaschmitt"


def test_a_nickname_can_be_matched(as_organizer, pool):
    robert = build.member(pool, "Robert")
    review = upload(as_organizer, pool, sheet("4 Ann 1-0 Bob"))
    page = as_organizer.get(review.request["PATH_INFO"] + "names/")
    bob = next(name for name in page.context["form"].unknown if name.text == "Bob")
    confirm(send(page, spelling=bob.key, means=f"player-{robert.pk}"))
    assert stored(pool) == ["4 Ann 1-0 Robert"]


def test_two_names_settled_as_one_player_cannot_meet(as_organizer, pool):
    page = upload(as_organizer, pool, sheet("4 Schmidt 1-0 Bob", "4 Schmidt 1-0 Schmitt"))
    page = send(page, **answer(page, "Schmitt", "Schmidt"))
    assert step(page) == "problems"
    assert "cannot play themselves" in build.text(page)


@pytest.mark.parametrize(
    "hidden_by", build.some_quick(["privacy", "age", "members-only pool"], "age")
)
@pytest.mark.parametrize("written", ["Quentin Xylo", "Quentin Xyla", "Q-Man", "Somebody Else"])
def test_an_organizer_cannot_reach_another_pools_hidden_player(
    as_organizer, pool, hidden_by, written
):
    elsewhere = build.pool("juniors", public=hidden_by != "members-only pool")
    born = 2020 if hidden_by == "age" else None
    hidden = namesake(
        elsewhere, "Quentin Xylo", fide_id=7, private=hidden_by == "privacy", birth_year=born
    )
    Spelling.objects.create(player=hidden, key="q-man")
    fide_id = 7 if written == "Somebody Else" else 0
    text = f"date,white,black,result,white_id,WhiteFideId\n2025-03-04,{written},Bob,1-0,"
    page = upload(as_organizer, pool, f"{text}{hidden.pk},{fide_id}\n")
    assert step(page) == "review"
    asking = as_organizer.get(page.request["PATH_INFO"] + "names/")
    key = asking.context["form"].unknown[0].key
    forced = send(asking, spelling=key, means=f"player-{hidden.pk}")
    assert forced.context["form"].errors
    assert written == hidden.name or hidden.name not in page.text + asking.text + forced.text
    confirm(page)
    assert pool.games.get().white != hidden
    assert hidden.memberships.count() == 1


def test_a_full_stop_after_a_name_makes_no_second_player(pool, as_organizer):
    rows = sheet("4 Nora 1-0 Omar", "5 Nora. 1-0 Tess", "6 Omar 1-0 Nora")
    confirm(upload(as_organizer, pool, rows))
    assert members(pool) == ["Nora", "Omar", "Tess"]
