import pytest
from django.utils import timezone
from playwright.sync_api import expect

from pools.models import Pool
from pools.systems import PRESETS
from tests import build
from tests.games.explaining.clubs import load, lottery

PAGE = "/pools/ladder/how-ratings-work/"


@pytest.mark.parametrize("scripts", [True, False])
def test_playing_with_the_season(open_page, scripts):
    build.pool()
    page = open_page(java_script_enabled=scripts)
    page.goto(PAGE)
    status = page.locator(".stepper p")
    page.get_by_label("To the start").click()
    expect(status).to_have_text("Before the first game")
    page.get_by_label("Next game").click()
    expect(status).to_contain_text("Game 1 of 48")
    if scripts:
        expect(page.get_by_label("Next game")).to_be_focused()
    expect(status).to_be_in_viewport()

    page.get_by_label("K, for Plain Elo").fill("64")
    page.get_by_role("spinbutton", name="Games").fill("12")
    page.get_by_role("button", name="Play the season").click()
    expect(status).to_contain_text("Game 12 of 12")
    page.get_by_role("link", name="Draw new results").click()
    expect(page.get_by_label("Draw number")).to_have_value("2")
    expect(page.get_by_role("link", name="Draw new results")).to_be_in_viewport()

    friend = open_page()
    friend.goto(page.url)
    expect(friend.get_by_role("heading", name="A season to play with")).to_be_in_viewport()
    expect(friend.locator(".standings")).to_contain_text("K 64")
    assert friend.locator(".standings").inner_text() == page.locator(".standings").inner_text()


def test_the_calculator_on_a_phone(open_page, check_page):
    build.member(build.pool(), "Ann Lee", rating=1500, games=40)
    page = open_page(phone=True, color_scheme="dark")
    page.goto(PAGE)
    page.get_by_role("link", name="Calculator").click()
    expect(page.locator("#members option")).to_have_attribute("value", "Ann Lee")
    page.get_by_label("White").fill("lee")
    page.keyboard.press("Enter")
    win = page.locator(".outcomes section", has_text="If Ann Lee wins")
    expect(win).to_contain_text("1500 → 1524")
    win.get_by_text("Show the steps").click()
    expect(win.get_by_text("32 × (1 − 0.24)")).to_be_visible()
    check_page(page)


def test_adopting_the_best_rules_takes_two_clicks(open_page, check_page):
    load(build.pool(preset="fixed-k", settings={"k": 2}), lottery(400, spread=100))
    page = open_page(build.account("ada", admin=True), phone=True)
    page.goto(PAGE + "compare/")
    check_page(page)
    page.get_by_role("button", name="Preview").click()
    check_page(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Rules saved")).to_be_visible()
    assert Pool.objects.get().system.settings().get("k") != 2


@pytest.mark.parametrize("preset", PRESETS)
def test_the_figures_fit_a_phone(open_page, check_page, check_narrow, preset):
    pool, today = build.pool(preset=preset), timezone.localdate()
    long = build.member(pool, "Maximiliana Featherstonehaugh", rating=1900)
    build.member(pool, "Bob", rating=1700)
    event = pool.events.create(name="The Northern Counties Invitational Rapid Championship")
    for result in ("-/+", "1/2", "0-1"):
        game = build.game(pool, long, result, "Bob", today, event=event)
    pool.adjustments.create(player=long, day=today, points=-100)
    page = open_page(phone=True)
    page.goto(PAGE + "?rules=own&games=12")
    check_page(page)
    for address in (
        page.url,
        f"{PAGE}calculator/?first=Max&second=Bob&event={event.pk}",
        f"{PAGE}compare/",
        pool.get_absolute_url(),
        f"{pool.get_absolute_url()}games/",
        f"{pool.get_absolute_url()}embed/",
        long.get_absolute_url(),
        game.get_absolute_url(),
    ):
        page.goto(address)
        check_narrow(page)
