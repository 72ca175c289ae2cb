import re

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests import build
from tests.browser.test_tournaments import link, press
from tests.tournaments import events
from tournaments.formats.cup import make_draw
from tournaments.models import Board


def board_of(page, name):
    """The one that waits for a result."""
    waiting = page.locator(".board").filter(has_not=page.get_by_role("button", pressed=True))
    return waiting.filter(has=page.get_by_role("link", name=name, exact=True))


def tap(page, name, result=None):
    """A win for them, unless it says otherwise."""
    row = page.locator(f"#{board_of(page, name).get_attribute('id')}")
    result = result or ("1–0" if row.locator(".name").first.inner_text() == name else "0–1")
    row.get_by_role("button", name=result).click()
    expect(row.get_by_role("button", pressed=True)).to_have_text(result)
    return row


def test_a_cup_of_eleven_to_its_final(pool, organizer, open_page, check_page, check_narrow):
    events.members(pool, 11)
    page = open_page(organizer, phone=True)
    page.goto(f"/pools/{pool.slug}/tournaments/new/")
    page.get_by_label("Name").fill("Club Cup")
    page.get_by_role("radio", name="Cup A knockout").check()
    press(page, "Next: the players")
    for name in events.NAMES[:11]:
        page.get_by_label(name).check()
    press(page, "Done")
    link(page, "Make the draw")
    press(page, "Make the draw")
    check_page(page)
    check_narrow(page)

    slip = tap(page, "Ivy", "1–0")
    expect(board_of(page, "Ann")).to_contain_text("Ivy")
    slip.get_by_role("button", name="0–1").click()
    expect(board_of(page, "Ann")).to_contain_text("Hal")
    tap(page, "Gus", "½–½")
    expect(board_of(page, "Gus")).to_contain_text("Round 1, replay")
    for name in ("Jon", "Fay", "Ann", "Bob", "Cyd"):
        tap(page, name)

    page.locator("a.tie", has_text="Dee").click()
    tap(page, "Dee", "½–½")
    expect(page.get_by_text("it goes to a replay")).to_be_visible()
    check_page(page)
    link(page, "Name the winner")
    page.get_by_label("Eli").check()
    check_page(page)
    press(page, "Save")
    expect(page.get_by_text("Decided by lot.")).to_be_visible()
    link(page, "Bracket")
    for name in ("Eli", "Cyd", "Cyd"):
        tap(page, name)
    expect(page.locator(".cup-winner")).to_have_text("Champion Cyd")
    check_page(page)
    link(page, "Standings")
    expect(page.get_by_role("row").nth(2)).to_contain_text("Eli Runner-up")
    assert pool.games.count() == 11


def test_a_draw_on_club_night_offers_the_replay(pool, organizer, open_page):
    cup = events.season(pool, "cup", 3)
    make_draw(cup)
    Board.objects.update(day=timezone.localdate())
    page = open_page(organizer, phone=True)
    page.goto(reverse("club_night", args=[pool.slug]))
    tap(page, "Bob", "½–½")
    tap(page, "Bob")
    expect(page.locator(".board")).to_have_count(2)
    assert events.board(cup, "Bob", "Ann").is_open


@pytest.mark.parametrize(("players", "plate"), [(11, "yes"), (32, "no"), (32, "yes"), (64, "no")])
def test_the_bracket_prints_on_one_page(pool, open_page, players, plate):
    field = [build.member(pool, f"Maximiliana Featherstonehaugh {n}") for n in range(players)]
    cup = events.season(pool, "cup", field, f"plate={plate}")
    make_draw(cup)
    page = open_page()
    page.goto(events.address("print_schedule", cup))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper
