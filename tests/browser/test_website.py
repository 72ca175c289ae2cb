from playwright.sync_api import expect

from tests import build


def test_the_copied_snippet_shows_the_leaderboard_on_another_page(open_page, check_page, tmp_path):
    pool = build.pool()
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(pool, "Cy", "1-0", build.player("Zoë", private=True))
    page = open_page(build.account("olive", organizes=[pool]), phone=True)
    page.goto("/pools/ladder/share/")
    check_page(page)
    page.get_by_label("Players").fill("3")
    page.get_by_label("Colours").select_option("dark")
    expect(page.locator("#frame")).to_have_attribute("src", "/pools/ladder/embed/?top=3&theme=dark")

    club_site = tmp_path / "club.html"
    club_site.write_text(page.get_by_label("Paste this").input_value())
    page.goto(club_site.as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator("td.name")).to_have_text(["Ann", "Cy", "Bob"])
    assert frame.locator(".list").evaluate("list => list.scrollHeight == list.clientHeight")

    page.goto("/pools/ladder/embed/?theme=dark")
    check_page(page)


def test_copy_waits_for_the_last_edit(open_page):
    organizer = build.account("olive", organizes=[build.pool()])
    page = open_page(organizer, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/pools/ladder/share/")
    held = []
    page.route("**/share/?*", lambda route: held.append(route))
    with page.expect_request("**/share/?*"):
        page.get_by_label("Players").fill("3")
    page.get_by_role("button", name="Copy").first.click()
    held.pop().continue_()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "?top=3&" in page.evaluate("navigator.clipboard.readText()")


def test_an_organizer_downloads_the_games(open_page, check_page):
    pool = build.pool()
    build.game(pool, "Réti", "1-0", build.player("Zoë", private=True))
    page = open_page(build.account("olive", organizes=[pool]), phone=True)
    page.goto("/pools/ladder/downloads/")
    check_page(page)
    with page.expect_download() as started:
        page.get_by_role("link", name="Games · CSV").click()
    assert started.value.suggested_filename.endswith("-real-names.csv")
    assert "Réti,Zoë,1–0" in started.value.path().read_text(encoding="utf-8")
