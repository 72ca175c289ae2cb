from playwright.sync_api import expect

from tests import build
from tests.tournaments import events


def test_a_match_with_a_default_on_a_phone(pool, organizer, open_page, check_page, check_narrow):
    events.members(pool, 4)
    page = open_page(organizer, phone=True)
    page.goto(f"/pools/{pool.slug}/tournaments/new/")
    page.get_by_label("Name").fill("Knights")
    page.get_by_label("One of your teams").check()
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Done").click()
    check_page(page)

    page.get_by_role("link", name="New match").click()
    page.get_by_label("Against").fill("Rivertown")
    for board, (ours, theirs, rating) in enumerate(
        [("Ann", "Uma Ash", "2000"), ("Bob", "Vic Elm", ""), ("Cyd", "", "")], 1
    ):
        page.get_by_role("combobox", name=f"Board {board}: Our player").fill(ours)
        page.get_by_label(f"Board {board}: Their player").fill(theirs)
        page.get_by_label(f"Board {board}: Rating").fill(rating)
    page.get_by_label("Board 3: Result").select_option(label="Won by default")
    page.get_by_label("Rate these games").check()
    check_page(page)
    check_narrow(page)
    page.get_by_role("button", name="Save").click()

    expect(page.locator(".board").nth(2)).to_contain_text("Won by default")
    page.locator(".board").nth(0).get_by_role("button", name="Won").click()
    page.locator(".board").nth(1).get_by_role("button", name="Lost").click()
    expect(page.locator(".heading")).to_contain_text("Won 2–1")
    check_page(page)
    check_narrow(page)
    ratings = build.ratings(pool)
    assert ratings.pop("Ann") > 2000
    assert ratings == {"Bob": 1950, "Cyd": 1900, "Dee": 1850}

    visitor = open_page(phone=True, color_scheme="dark")
    visitor.goto(page.url)
    expect(visitor.locator(".board").nth(0)).to_contain_text("Rivertown player")
    check_page(visitor)
    visitor.get_by_role("link", name="Matches").click()
    expect(visitor.get_by_role("row", name="Match points")).to_contain_text("2")
    check_page(visitor)
