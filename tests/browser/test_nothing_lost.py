"""With the network cut, the link slow or the sign-in ended, nothing is lost without a word."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from players.models import Player
from tests import build
from tests.tournaments import events
from tournaments import entries
from tournaments.formats import club_night


@pytest.fixture
def page(pool, organizer, open_page):
    return open_page(organizer)


@pytest.fixture
def boards(pool, page):
    page.goto(events.begin(pool, 4, starts_on=timezone.localdate()).get_absolute_url())
    return page.locator(".board")


def tap(board, result):
    board.get_by_role("button", name=result).click()


def expect_result(board, result):
    expect(board.get_by_role("button", name=result)).to_have_attribute("aria-pressed", "true")


def type_a_night(page, *words):
    page.goto("/pools/ladder/enter/")
    page.wait_for_load_state("networkidle")
    for word in words:
        page.keyboard.type(word)
        page.keyboard.press("Tab")


def sign_in_and_send(page):
    expect(page.get_by_text("Your sign-in has ended")).to_be_visible()
    page.get_by_label("Username").fill("olive")
    page.get_by_label("Password").fill(build.PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Send it now").click()


def results(pool):
    return list(pool.games.values_list("result", flat=True))


def test_a_night_typed_without_a_connection(pool, page, check_page):
    type_a_night(page, "Ann", "Bob", "1")
    page.context.set_offline(True)
    page.get_by_role("button", name="Save results").click()
    expect(page.get_by_text("No connection, so nothing was sent")).to_be_visible()
    check_page(page)

    page.context.set_offline(False)
    page.get_by_role("button", name="Save results").dblclick()
    expect(page.get_by_text("1 game saved")).to_be_visible()
    assert results(pool) == ["1-0"]


def test_a_night_typed_after_the_sign_in_ended(pool, page):
    type_a_night(page, "Ann", "Bob", "=")
    Session.objects.all().delete()
    page.get_by_role("button", name="Save results").click()
    sign_in_and_send(page)
    expect(page.get_by_text("1 game saved")).to_be_visible()
    assert results(pool) == ["1/2"]


def test_taps_without_a_connection(pool, page, boards):
    page.context.set_offline(True)
    tap(boards.first, "1–0")
    tap(boards.last, "0–1")
    expect(page.get_by_text("Not saved yet")).to_have_count(2)

    page.context.set_offline(False)
    expect(page.locator("#next-step")).to_contain_text("All results are in")
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    assert sorted(results(pool)) == ["0-1", "1-0"]


def test_scores_on_boards_with_and_without_a_connection(pool, page, boards):
    pool.scores = True
    pool.save()
    page.reload()
    for row, score in ((boards.first, "11-7"), (boards.last, "6-4 3-6 5-7")):
        row.get_by_label("Score").fill(score)
        page.keyboard.press("Enter")
        expect(row).to_contain_text("Change" if score == "11-7" else "Not saved yet")
        page.context.set_offline(score == "11-7")

    expect(page.locator("#next-step")).to_contain_text("All results are in")
    assert [game.score for game in pool.games.all()] == ["11-7", "6-4 3-6 5-7"]


def test_a_quick_second_tap_on_a_slow_link(pool, page, boards):
    held = []
    page.route("**/result/", lambda route: route.continue_() if held else held.append(route))
    tap(boards.first, "1–0")
    tap(boards.first, "½–½")
    held[0].continue_()
    expect_result(boards.first, "½–½")
    assert results(pool) == ["1/2"]


@pytest.mark.parametrize("ended", ["session", "cookies"])
def test_taps_that_wait_while_the_sign_in_ends(pool, page, boards, ended):
    page.context.set_offline(True)
    tap(boards.first, "0–1")
    tap(boards.last, "½–½")
    page.context.clear_cookies(name="sessionid" if ended == "session" else None)
    page.context.set_offline(False)
    sign_in_and_send(page)
    expect(page.locator("#next-step")).to_contain_text("All results are in")
    assert sorted(results(pool)) == ["0-1", "1/2"]


def test_taps_on_games_that_were_typed_too(pool, page, boards, check_page):
    build.game(pool, "Ann", "1-0", "Cyd")
    build.game(pool, "Dee", "1-0", "Bob")
    page.context.set_offline(True)
    tap(boards.first, "1–0")
    tap(boards.last, "1–0")
    page.context.set_offline(False)
    for _board in range(2):
        page.get_by_label("The same game").check()
        check_page(page)
        page.get_by_role("button", name="Continue").click()
    expect(page.locator("#next-step")).to_contain_text("All results are in")
    assert results(pool) == ["1-0", "1-0"]


def test_pairing_while_the_last_tap_is_on_its_way(pool, page):
    night = club_night.open_night(pool, timezone.localdate())
    entries.change_players(night, events.members(pool, 2))
    club_night.pair_next_game(night, 1)
    page.goto(night.get_absolute_url())
    held = []
    page.route("**/result/", lambda route: held.append(route))
    tap(page, "1–0")
    page.get_by_role("button", name="Pair game 2").dispatch_event("click")
    held[0].continue_()
    expect(page.get_by_role("heading", name="Game 2")).to_be_visible()


def test_back_shows_the_result_that_was_tapped(page, boards):
    tap(boards.first, "1–0")
    expect_result(boards.first, "1–0")
    page.get_by_role("link", name="Standings").click()
    page.go_back()
    expect(boards.first.locator(".gain")).to_be_visible()


def test_as_of_without_a_connection(pool, open_page):
    build.game(pool, "Ann", "1-0", "Bob")
    page = open_page()
    page.goto(pool.get_absolute_url())
    page.context.set_offline(True)
    page.get_by_label("As of").fill("2025-01-01")
    expect(page.get_by_text("No connection")).to_be_visible()


def test_back_and_save_again_adjusts_once(pool, page):
    page.goto(f"/pools/ladder/players/{build.member(pool, 'Ann', rating=1500).pk}/adjust/")
    page.get_by_label("Points").fill("50")
    page.get_by_label("Reason").fill("Strong")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Adjustment saved")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("counted once")).to_be_visible()
    assert build.ratings(pool) == {"Ann": 1550}


def test_keys_pick_no_result_and_no_player_that_was_not_meant(pool, page):
    for name in ("Chris Martinez", "Fatima Khan"):
        build.member(pool, name)
    for _namesake in range(2):
        build.member(pool, Player.objects.create(name="Sam Lee"))

    type_a_night(page, "Chris M", "Fat", "+:-", "Chris Martin", "Sam Lee", "7-11")

    fields = page.locator("[data-rows] :is(input, select)").all()[:6]
    typed = ["Chris Martinez", "Fatima Khan", "+/-", "Chris Martin", "Sam Lee", "7-11"]
    assert [field.input_value() for field in fields] == typed


@pytest.mark.parametrize(("keys", "result"), [("1", "1-0"), ("1/2", "1/2"), ("3-0", "3-0")])
def test_keys_on_correct(pool, page, keys, result):
    page.goto(build.game(pool, "Ann", "1-0", "Bob").get_absolute_url() + "correct/")
    page.get_by_label("Result").press_sequentially(keys)
    expect(page.get_by_label("Result")).to_have_value(result)
