from playwright.sync_api import expect

from seasons.closing import close_season
from tests import build
from tests.members.club import results
from tests.seasons.club import regulars, season


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def report(page, opponent, outcome, side):
    press(page, "Report a result", "link")
    page.get_by_label("Who did you play?").select_option(label=opponent)
    page.get_by_label(outcome).check()
    page.get_by_label(side, exact=True).check()


def test_invite_claim_report_and_confirm(open_page, check_page):
    pool = build.pool(preset="fixed-k", settings={"k": 32}, members_report=True)
    desk = open_page(build.account("olive", organizes=[pool]))
    phones = {}
    for name in ("Ann", "Ben"):
        player = build.member(pool, name, rating=1500)
        desk.goto(f"/pools/ladder/players/{player.pk}/edit/")
        press(desk, "Invite")
        phones[name] = phone = open_page(phone=True)
        phone.goto(desk.get_by_label("The link").input_value())
        phone.get_by_label("Username").fill(name.lower())
        for field in phone.get_by_label("Password").all():
            field.fill(build.PASSWORD)
        press(phone, "Create my account")
        expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    ann, ben = phones.values()
    check_page(ann)

    report(ann, "Ben (1500)", "I won", "White")
    check_page(ann)
    press(ann, "Send the result")
    expect(ann.get_by_text("waiting for your opponent")).to_be_visible()
    check_page(ann)
    assert results(pool) == []

    ben.reload()
    check_page(ben)
    press(ben, "Confirm")
    expect(ben.get_by_text("from 1500 to 1484")).to_be_visible()
    check_page(ben)

    report(ann, "Ben (1484)", "I won", "White")
    press(ann, "Send the result")
    expect(ann.get_by_text("Is this the same game?")).to_be_visible()
    check_page(ann)
    press(ann, "No, another game")
    expect(ann.get_by_text("waiting for your opponent")).to_be_visible()
    assert results(pool) == [("Ann", "1-0", "Ben")]


def test_a_disputed_report_is_settled(open_page, check_page):
    pool = build.pool(members_report=True)
    ann, ben = (
        open_page(
            build.account(name.lower(), plays=build.member(pool, name, rating=1500)),
            phone=True,
            color_scheme="dark",
        )
        for name in ("Ann", "Ben")
    )
    ann.goto("/me/")
    report(ann, "Ben (1500)", "I won", "White")
    press(ann, "Send the result")
    expect(ann.get_by_text("waiting for your opponent")).to_be_visible()

    ben.goto("/me/")
    press(ben, "Dispute", "link")
    ben.get_by_label("Draw").check()
    ben.get_by_label("A note for the organizers").fill("It was stalemate")
    check_page(ben)
    press(ben, "Send my version")
    expect(ben.get_by_text("The accounts of this game differ")).to_be_visible()
    check_page(ben)
    assert results(pool) == []

    olive = open_page(build.account("olive", organizes=[pool]), phone=True)
    olive.goto("/pools/ladder/")
    olive.locator("summary", has_text="Manage").click()
    press(olive, "Reported results", "link")
    expect(olive.get_by_text("It was stalemate")).to_be_visible()
    check_page(olive)
    press(olive, "Ben is right")
    expect(olive.get_by_text("Nothing is waiting")).to_be_visible()
    check_page(olive)

    assert results(pool) == [("Ann", "1/2", "Ben")]
    ann.reload()
    expect(ann.get_by_text("An organizer did not accept this")).to_be_visible()
    check_page(ann)


def test_a_seasons_pages_suit_a_phone(open_page, check_page):
    pool = build.pool()
    regulars(pool, Ann=1500, Ben=1700)
    games = [build.game(pool, "Ann", "1-0", "Ben") for _ in range(2)]
    close_season(season(pool, bands="1600"))
    games[0].delete()
    page = open_page(build.account("olive", organizes=[pool]), phone=True)

    page.goto("/pools/ladder/seasons/")
    check_page(page)
    page.get_by_role("link", name="A correction affects the awards").click()
    check_page(page)
    press(page, "Let the awards stand")
    expect(page.get_by_text("The awards stand as they were given")).to_be_visible()
    press(page, "Edit", "link")
    check_page(page)
