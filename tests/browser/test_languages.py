"""Longer words, on the narrowest phone."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests import build
from tests.languages.catalogues import SHIPPED
from tests.tournaments import events
from tests.world import World
from tournaments.format import chart_of

NARROW = {"viewport": {"width": 320, "height": 640}}


@pytest.fixture
def speaking(open_page, check_page, check_narrow):
    """A page in that language, and a way to press what English calls so. It checks each page."""

    def speaking(language, user):
        page = open_page(user, locale=language, **NARROW)

        def press(english, role="button", **values):
            with translation.override(language):
                name = translation.gettext(english) % values
            assert name != english % values
            check_page(page)
            check_narrow(page)
            with page.expect_navigation():
                page.get_by_role(role, name=name, exact=True).locator("visible=true").first.click()

        return page, press

    return speaking


def test_a_keizer_evening_in_dutch(pool, organizer, speaking, check_narrow):
    keizer = events.season(pool, "keizer", 6, name="Interne competitie")
    page, press = speaking("nl", organizer)
    page.goto(pool.get_absolute_url())

    press("Club night", "link")
    press("Next: who is here")
    page.get_by_role("button", name="Iedereen").click()
    page.get_by_role("checkbox", name="Fay").uncheck()
    page.locator(f"[name=why-{build.player('Fay').pk}]").select_option("excused")
    press("Pair")
    for row, result in zip(page.locator(".board").all(), ("1–0", "½–½"), strict=True):
        row.get_by_role("button", name=result).click()
        expect(row.get_by_role("button", name=result, pressed=True)).to_be_visible()
    press("Standings", "link")
    expect(page.locator(".standings tbody tr")).to_have_count(6)
    check_narrow(page)
    page.locator(".standings .name").first.click()
    page.wait_for_selector(".workings")
    check_narrow(page)

    assert [game.result for game in pool.games.all()] == ["1-0", "1/2"]
    assert "excused" in [bye.reason for bye in chart_of(keizer).byes]


def test_an_import_in_german(pool, organizer, speaking, check_narrow):
    build.game(pool, "Jürgen Weißmüller", "1-0", "Bob")
    page, press = speaking("de", organizer)
    page.goto(f"/pools/{pool.slug}/import/")
    page.locator("textarea").fill(
        "Datum;Weiß;Schwarz;Ergebnis\n"
        "14.03.2025;Jürgen Weißmüler;Bob;remis\n"
        "21.03.2025;Bob;Käthe Schröder;0:1\n"
        "21.03.2025;Bob;Käthe Schröder;Banane\n"
    )
    press("Read it")
    check_narrow(page)
    with page.expect_navigation():
        page.get_by_role("button", name="1 Zeile").click()
    page.get_by_role("radio", name="Jürgen Weißmüller").check()
    press("Continue")
    press("Import")

    expect(page.get_by_role("status").first).to_contain_text("2 Partien")
    check_narrow(page)
    assert [game.result for game in pool.games.all()] == ["1-0", "1/2", "0-1"]


@pytest.mark.parametrize("language", SHIPPED)
def test_the_pages_of_every_week_fit(open_page, check_narrow, language, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    world = World()
    page = open_page(world.users["admin"], locale=language, **NARROW)
    names = """home leaderboard player game games enter tournaments pairings standings club_night
        match rules publish screens held_taps recap season roster change_log
        backups status club_settings"""
    for name in names.split():
        page.goto(world.address(name))
        check_narrow(page)
