from playwright.sync_api import expect

from games.models import Game
from players.models import Player
from tests import build


def test_merge_undo_move_and_anonymize_on_a_phone(open_page, check_page):
    pool = build.pool()
    john = build.game(pool, "John Smith", "1-0", "Ann").white
    build.game(pool, "Jon Smith", "1-0", "Bob")
    page = open_page(build.account("olive", organizes=[pool]), phone=True)

    def press(role, name):
        page.get_by_role(role, name=name, exact=True).click()
        check_page(page)

    def start(action):
        page.goto(f"/pools/ladder/players/{john.pk}/edit/")
        press("link", action)

    start("Merge")
    press("link", "Is it Jon Smith?")
    press("button", "Preview")
    press("button", "Merge")
    assert Game.objects.of(john).count() == 2
    press("link", "Undo")
    press("button", "Undo the merge")
    expect(page.get_by_text("They are two players again.")).to_be_visible()

    start("Move games")
    page.get_by_label("John Smith 1–0 Ann").check()
    page.get_by_role("combobox", name="Really played by").fill("Jon Smith")
    page.keyboard.press("Tab")
    press("button", "Preview")
    press("button", "Move the games")
    assert not Game.objects.of(john).exists()

    start("Anonymize")
    page.get_by_label("I understand").check()
    press("button", "Anonymize")
    assert not Player.objects.filter(name="John Smith").exists()


def test_an_admin_downloads_a_backup(open_page, check_page):
    page = open_page(build.account("ada", admin=True), phone=True)
    page.goto("/club/backups/")
    check_page(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()

    assert download.value.suggested_filename.endswith(".backup")
