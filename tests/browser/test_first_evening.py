"""From the set-up link to a corrected leaderboard, as a volunteer would."""

from playwright.sync_api import expect

from clubrating.models import Link
from pools.models import Club
from tests import build


def test_set_up_enter_and_correct(open_page, check_page):
    page = open_page(timezone_id="Europe/Oslo")
    page.goto(Link.issue(Link.Purpose.SET_UP).path)
    check_page(page)
    page.get_by_label("Club's name").fill("Riverside Chess Club")
    page.get_by_label("Username").fill("ada")
    page.locator("[name=password1]").fill(build.PASSWORD)
    page.get_by_label("Password again").fill(build.PASSWORD)
    page.get_by_role("button", name="Open the club").click()
    check_page(page)
    assert Club.current().time_zone == "Europe/Oslo"

    page.get_by_role("link", name="Enter the first results").click()
    check_page(page)
    page.keyboard.type("Ann\nBob\n1\nan\nCy\n1\nCy\nDi\n=")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("heading", name="3 games saved")).to_be_visible()
    check_page(page)

    page.get_by_role("link", name="1–0").first.click()
    page.get_by_role("link", name="Correct").click()
    page.get_by_label("Result").select_option("0-1")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("row", name="Ann 1239 −38 1201")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator("tbody .rating")).to_have_text(["1220?", "1201?", "1199?", "1180?"])

    page.get_by_role("searchbox").fill("an")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name="Ann").click()
    page.locator(".dot circle").first.hover()
    expect(page.locator(".dot text").first).to_be_visible()
    check_page(page)


def test_thirty_six_games_by_keyboard_alone(open_page, pool, organizer):
    surnames = ["Abel", "Brandt", "Costa", "Dvořák", "Evans", "Fox", "Gupta", "Haas", "Ito"]
    for surname in surnames:
        build.member(pool, f"Pat {surname}")
    pairs = [(white, black) for n, white in enumerate(surnames) for black in surnames[:n]]
    page = open_page(organizer)
    page.goto("/pools/ladder/enter/", wait_until="networkidle")
    for n, (white, black) in enumerate(pairs):
        for keys in (white[:3].lower(), black[:3].lower(), "10="[n % 3]):
            page.keyboard.type(keys)
            page.keyboard.press("Tab")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("heading", name="36 games saved")).to_be_visible()
    assert list(pool.games.values_list("white__name", "black__name", "result")) == [
        (f"Pat {white}", f"Pat {black}", ["1-0", "0-1", "1/2"][n % 3])
        for n, (white, black) in enumerate(pairs)
    ]


def test_tab_takes_no_liberties_with_a_name(open_page, pool, organizer):
    build.member(pool, "Daniela Rossi")
    build.member(build.pool("blitz"), "Jonas Brandt")
    page = open_page(organizer)
    page.goto("/pools/ladder/enter/", wait_until="networkidle")
    page.keyboard.type("Daniel Ross\nJoanna Park\n1\nrossi\nJo\n0")
    page.keyboard.press("Control+Enter")
    page.get_by_role("button", name="+Daniel Ross").click()
    page.get_by_role("button", name="Save results").click()
    expect(page.get_by_role("heading", name="2 games saved")).to_be_visible()
    assert list(pool.games.values_list("white__name", "black__name")) == [
        ("Daniel Ross", "Joanna Park"),
        ("Daniela Rossi", "Joanna Park"),
    ]


def test_results_typed_as_on_a_scoresheet(open_page, pool, organizer):
    meant = {
        **dict.fromkeys(["1-0", "1:0", "1 - 0", "1"], "1-0"),
        **dict.fromkeys(["0-1", "0:1", "0"], "0-1"),
        **dict.fromkeys(["1/2", "1/2-1/2", "0.5", "0,5-0,5", "Draw"], "1/2"),
        "+": "+/-",
        "-/+": "-/+",
        "-:-": "-/-",
    }
    page = open_page(organizer)
    page.goto("/pools/ladder/enter/", wait_until="networkidle")
    for keys in meant:
        page.keyboard.type(f"Ann\nBob\n{keys}\n")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("heading", name="15 games saved")).to_be_visible()
    assert [game.result for game in pool.games.all()] == list(meant.values())

    page.goto("/pools/ladder/players/", wait_until="networkidle")
    page.get_by_role("combobox").press_sequentially("Zoe Quinn\n")
    expect(page.get_by_text("Zoe Quinn is in the pool")).to_be_visible()


def test_entering_and_reading_without_javascript(open_page, pool, organizer):
    page = open_page(organizer, phone=True, java_script_enabled=False)
    page.goto("/pools/ladder/enter/")
    page.get_by_label("White").first.fill("Ann")
    page.get_by_label("Black").first.fill("Bob")
    page.get_by_role("button", name="More rows").click()
    page.get_by_label("Result").first.select_option("0-1")
    page.get_by_role("button", name="Save results").click()
    page.get_by_role("link", name="See the leaderboard").click()
    page.get_by_role("searchbox").fill("bob")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("tbody .rating")).to_have_text(["1220?"])
