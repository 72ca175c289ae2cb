from playwright.sync_api import expect

from games.importing.views import review
from tests import build
from tests.games.importing.files import members, sheet, stored


def start(open_page, **options):
    pool = build.pool()
    page = open_page(build.account("olive", organizes=[pool]), **options)
    page.goto(f"/pools/{pool.slug}/import/")
    return pool, page


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def test_misspelt_winners_are_mended_in_one_step(open_page, check_page, real_data):
    pool, page = start(open_page)
    page.get_by_label("Choose a file").set_input_files(real_data / "logs" / "winner-column.csv")
    press(page, "Read it")
    check_page(page)
    press(page, "Mend all 27 as suggested")
    expect(page.get_by_text("27 misspelt winners are mended")).to_be_visible()
    press(page, "Leave out 5 rows")
    check_page(page)
    press(page, "Import")
    expect(page.get_by_role("status").first).to_contain_text("Imported 823 games")
    assert pool.games.count() == 796 + 27


def test_a_messy_sheet_on_a_phone_and_its_undo(open_page, check_page):
    pool, page = start(open_page, phone=True, color_scheme="dark")
    build.game(pool, "Anna Schmidt", "1-0", "Bob")
    check_page(page)
    page.get_by_label("Or paste cells").fill(
        "Date\tWhite\tBlack\tResult\tBlack Elo\n"
        "04/03/2025\tAnna Schmitt\tBob\t1-0\t\n"
        "05/03/2025\tBob\tCy\t0-1\t2222\n"
        "05/03/2025\tBob\tCy\tbanana\t\n"
    )
    press(page, "Read it")
    check_page(page)
    page.get_by_label("4 Mar 2025").or_(page.get_by_label("5 Mar 2025")).check()
    press(page, "Continue")
    check_page(page)
    press(page, "Leave out 1 row")
    check_page(page)
    page.get_by_role("radio", name="Anna Schmidt").check()
    press(page, "Continue")
    check_page(page)
    page.get_by_role("radio", name="keep it as it is").check()
    press(page, "Continue")
    page.get_by_label("Start 1 newcomer on the rating").check()
    expect(page.get_by_text("opening rating 2222")).to_be_visible()
    check_page(page)
    press(page, "Import")
    check_page(page)
    assert stored(pool) == ["4 Anna Schmidt 1-0 Bob", "5 Bob 0-1 Cy"]
    assert pool.memberships.get(player__name="Cy").rating == 2222

    page.get_by_role("link", name="Undo").click()
    check_page(page)
    press(page, "Undo the import")
    assert members(pool) == ["Anna Schmidt", "Bob"]


def test_a_long_import_finishes_without_javascript(open_page, monkeypatch):
    monkeypatch.setattr(review, "LONG", 0)
    pool, page = start(open_page, java_script_enabled=False)
    page.get_by_label("Or paste cells").fill(sheet("4 Ann 1-0 Bob"))
    press(page, "Read it")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Imported 1 game, 2 new players.")).to_be_visible()
    assert stored(pool) == ["4 Ann 1-0 Bob"]


def give(page, content, kind=None):
    page.goto("/pools/ladder/import/")
    if kind:
        page.get_by_label(kind).check()
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Choose a file").set_input_files(file)
    press(page, "Read it")


def test_an_old_sheets_questions_and_its_filled_out_names(open_page, check_page):
    pool, page = start(open_page, phone=True)
    text = "Date;White;Black;Result;Rated\n17 Dec;Dvořák;Bob;1-0;yes\n7 Jan;Bob;Dvořák;0-0;yes\n"
    text += "14 Jan;Dvořák;Cy;0-1;yes\n" * 2
    give(page, text.encode("cp1250"))
    check_page(page)
    page.get_by_label("A draw").check()
    press(page, "Continue")
    check_page(page)
    page.get_by_label("In which year is the earliest").fill("2024")
    press(page, "Continue")
    check_page(page)
    page.get_by_label("Dvořák Central European").check()
    press(page, "Continue")
    press(page, "Import")

    give(page, text.replace("Bob", "Bob Day").replace("1-0;yes", "1-0;no").encode("cp1250"))
    check_page(page)
    press(page, "Continue")
    check_page(page)
    page.get_by_label("correct it to match").check()
    press(page, "Continue")
    press(page, "Import")
    assert stored(pool)[:2] == ["17 Dvořák 1-0 Bob Day", "7 Bob Day 1/2 Dvořák"]
    assert [game.rated for game in pool.games.all()] == [False, True, True, True]

    give(page, b"Name,Rating\nNora Quill,1850\n", "Players and their opening ratings")
    check_page(page)
    page.get_by_label("ratings are provisional").check()
    expect(page.get_by_text("earlier games")).to_have_count(0)
    press(page, "Import")
    assert pool.memberships.get(rating=1850).games == 0
