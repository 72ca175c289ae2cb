from playwright.sync_api import expect

from tests.tournaments import events


def link(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def enter_results(page):
    """Whoever is first in the alphabet wins, so Ann wins every game."""
    for row in page.locator(".board").all():
        if row.locator(".taps").count():
            white, black = row.locator(".name").all_inner_texts()
            row.get_by_role("button", name="1–0" if white < black else "0–1").click()
            expect(row.get_by_role("button", pressed=True)).to_be_visible()


def test_a_five_round_swiss_from_entries_to_crosstable(pool, organizer, open_page, check_page):
    events.members(pool, 12)
    page = open_page(organizer, phone=True)
    page.goto(f"/pools/{pool.slug}/tournaments/")
    link(page, "New competition")
    page.get_by_label("Name").fill("Spring Open")
    page.get_by_label("Swiss").check()
    page.get_by_label("Rounds", exact=False).first.wait_for()
    page.get_by_text("Points and other settings").click()
    page.get_by_label("Rating bands").fill("1700")
    check_page(page)
    press(page, "Next: the players")
    for name in events.NAMES[:11]:
        page.get_by_label(name).check()
    press(page, "Done")
    check_page(page)
    page.get_by_role("row", name="Cyd").get_by_role("link", name="Change").click()
    page.get_by_label("Round 3").select_option("Half-point bye")
    check_page(page)
    press(page, "Save")

    for number in range(1, 6):
        link(page, f"Pair round {number}")
        if number == 1:
            check_page(page)
        press(page, f"Pair round {number}")
        if number == 1:
            link(page, "More for board 2")
            page.get_by_label("Result").select_option("-/+")
            check_page(page)
            press(page, "Save")
            check_page(page)
        enter_results(page)
        if number == 2:
            link(page, "Players")
            link(page, "Add or withdraw")
            page.get_by_label("Lou").check()
            page.get_by_label("Kit").uncheck()
            press(page, "Done")

    link(page, "Final standings")
    check_page(page)
    winner = page.locator("tbody tr").first
    expect(winner.locator(".name")).to_have_text("Ann")
    expect(winner.locator(".points")).to_have_text("5")
    cut_1 = winner.locator(".term").first
    value = cut_1.inner_text()
    cut_1.click()
    terms = page.locator(":target .step:not(.cut) .step-value")
    expect(terms).to_have_count(4)
    assert sum(map(float, terms.all_inner_texts())) == float(value)
    check_page(page)

    link(page, "Crosstable")
    check_page(page)
    expect(page.locator("tbody tr")).to_have_count(12)
    expect(page.get_by_role("row", name="Cyd").locator(".square").nth(2)).to_have_text("bye½")
    assert pool.games.count() == 25


def test_two_organizers_at_once_and_the_projector(pool, organizer, open_page, check_page, settings):
    settings.NETWORK_URL = "http://192.168.1.20:8000"
    tournament = events.begin(pool, 4)
    first, second, wall = open_page(organizer), open_page(organizer, phone=True), open_page()
    first.goto(tournament.get_absolute_url())
    second.goto(tournament.get_absolute_url())
    wall.clock.install()
    wall.goto(events.address("projector", tournament))

    first.get_by_role("button", name="1–0").first.click()
    expect(first.get_by_role("button", name="1–0", pressed=True)).to_be_visible()
    expect(first.get_by_role("link", name="Take back")).to_have_count(0)
    second.get_by_role("button", name="0–1").first.click()

    expect(second.get_by_role("alert")).to_contain_text("Someone else has entered 1–0 on board 1")
    wall.clock.fast_forward(11_000)
    expect(wall.locator(".slide-boards li").first).to_contain_text("Ann 1–0 Cyd")
    expect(wall.locator(".qr")).to_be_visible()
    check_page(wall)


def test_a_round_robin_without_javascript(pool, organizer, open_page):
    tournament = events.entered(pool, 3, "single")
    page = open_page(organizer, java_script_enabled=False)
    page.goto(tournament.get_absolute_url())
    link(page, "Make the schedule")
    press(page, "Make the schedule")

    page.get_by_role("button", name="0–1").last.click()
    link(page, "To play")

    expect(page.locator(".board")).to_have_count(2)
    assert events.points(tournament)["Ann"] == 1


def test_the_printouts_are_accessible_and_fit_a_phone(pool, open_page, check_page):
    tournament = events.begin(pool, 6, "double")
    page = open_page(phone=True, color_scheme="dark")
    for name, *args in [("print_result_sheet", 1), ("print_schedule",), ("print_crosstable",)]:
        page.goto(events.address(name, tournament, *args))
        check_page(page)
