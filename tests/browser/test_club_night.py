from itertools import product

from playwright.sync_api import expect

from games import ledger
from tests import build

FIRST = ["Ada", "Bartholomew", "Chloé", "Dmitri", "Esi", "Farid"]
LAST = ["Okafor", "Lindqvist-Hale", "Wu", "Papadopoulos"]
NAMES = [f"{first} {last}" for first, last in product(FIRST, LAST)]


def boards(page):
    return [row.locator(".name").all_inner_texts() for row in page.locator(".board").all()]


def change_attendance(page, arriving=(), leaving=()):
    page.get_by_role("link", name="Who is here").click()
    for name in arriving:
        page.get_by_label(name).check()
    for name in leaving:
        page.get_by_label(name).uncheck()
    page.get_by_role("button", name="Done").click()
    page.wait_for_selector(".board")


def enter_results(page):
    for index, row in enumerate(page.locator(".board").all()):
        row.get_by_role("button", name=["1–0", "½–½", "0–1"][index % 3]).click()
        expect(row.locator(".gain, .loss, .level")).to_have_count(2)
    expect(page.locator("#next-step")).to_contain_text("All results are in")


def test_a_night_of_23_with_two_late_and_one_leaving(pool, organizer, open_page, check_page):
    with ledger.batch(pool):
        for index, name in enumerate(NAMES):
            build.member(pool, name, rating=1200 + 31 * index, games=40)
    *on_time, late, later = NAMES
    page = open_page(organizer, phone=True, permissions=["clipboard-read", "clipboard-write"])

    page.goto(f"/pools/{pool.slug}/tournaments/")
    check_page(page)
    page.locator(".empty").get_by_role("link", name="Club night").click()
    for name in on_time:
        page.get_by_label(name).check()
    page.get_by_role("combobox", name="Someone else").fill("Zoe Quist")
    page.get_by_role("option", name="Add as a new player").click()
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_label("Zoe Quist")).to_be_checked()
    check_page(page)
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_text("23 players are here")).to_be_visible()
    page.get_by_role("button", name="Pair game 1").click()
    expect(page.locator(".board")).to_have_count(11)
    first_boards = boards(page)
    (sitting_out,) = {*on_time, "Zoe Quist"} - {name for board in first_boards for name in board}
    expect(page.locator("#next-step")).to_contain_text(f"Waiting: {sitting_out}")

    change_attendance(page, arriving=[late])
    assert boards(page)[:11] == first_boards
    assert set(boards(page)[11]) == {late, sitting_out}

    change_attendance(page, arriving=[later])
    leaver, abandoned = first_boards[3]
    change_attendance(page, leaving=[leaver])
    now = boards(page)
    assert set(now[3]) == {later, abandoned}
    assert now[:3] + now[4:11] == first_boards[:3] + first_boards[4:]
    check_page(page)

    enter_results(page)
    check_page(page)
    page.get_by_role("button", name="Pair game 2").click()
    expect(page.get_by_role("heading", name="Game 2")).to_be_visible()
    assert not {*map(frozenset, now)} & {*map(frozenset, boards(page))}

    (one, stays), (other, _), *_ = boards(page)
    page.get_by_role("link", name="Change by hand").click()
    page.get_by_label("Player*", exact=True).select_option(label=one)
    page.get_by_label("Other player").select_option(label=other)
    page.get_by_role("button", name="Swap them").click()
    expect(page.locator(".board .name").first).to_have_text(other)
    check_page(page)
    page.get_by_role("link", name="Done").click()
    page.wait_for_selector(".taps")
    assert boards(page)[0] == [other, stays]
    enter_results(page)

    page.get_by_role("link", name="Recap", exact=True).click()
    check_page(page)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert f"Game 2\n{other} 1–0 {stays}" in page.evaluate("navigator.clipboard.readText()")
    assert pool.games.count() == 24
    assert ledger.verify(pool) == 0
