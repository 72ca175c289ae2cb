"""The door, the kiosk and the TV, as a hall has them."""

from datetime import timedelta
from itertools import product

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games import ledger
from tests import build
from tests.tournaments import events
from tests.tournaments.room import hall
from tournaments import arrivals, entries, results
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.room import passes

FIRST = ["Amelia", "Bartholomew", "Chloé", "Søren", "Esi", "Farid"]
LAST = ["Okafor", "Lindqvist-Hale", "Wu", "Papadopoulos", "Brightwater", "Nair"]
NAMES = [f"{first} {last}" for last, first in product(LAST, FIRST)]
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}


def pupils(pool, count):
    with ledger.batch(pool):
        return [build.member(pool, build.player(name, private=True)) for name in NAMES[:count]]


def short(name):
    return f"{name[: name.index(' ') + 2]}."


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def give_result(kiosk, winner=0):
    """Of the first open board. Returns the winner's name."""
    kiosk.locator(".kiosk-board:enabled").first.click()
    name = (choice := kiosk.locator(".choice").nth(winner)).inner_text()
    choice.click()
    expect(kiosk.get_by_role("dialog")).to_contain_text(f"{name} beat")
    press(kiosk, "Yes, that is right")
    expect(kiosk.get_by_role("dialog")).to_have_count(0)
    return name


def winners(pool):
    return sorted(
        short((g.white if g.result == "1-0" else g.black).name) for g in pool.games.not_void()
    )


@pytest.fixture
def in_the_hall(live_server, settings):
    """Plain HTTP, and not localhost: see the browser's arguments."""
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "laptop.test"]
    return live_server.url.replace("localhost", "laptop.test")


def test_thirty_regulars_in_four_taps(pool, organizer, open_page, check_page):
    players = pupils(pool, 36)
    keizer = events.season(pool, "keizer", players)
    with ledger.batch(pool):
        for white, black in zip(players[:15], players[15:30], strict=True):
            build.game(pool, white, "1-0", black, arrivals.tonight() - timedelta(7))
    page = open_page(organizer, phone=True)
    page.goto(pool.get_absolute_url())

    page.get_by_role("link", name="Club night").click()
    press(page, "Next: who is here")
    press(page, "Same as last week")
    check_page(page)
    press(page, "Pair")

    expect(page.locator(".board")).to_have_count(15)
    assert set(arrivals.here(pool)) == set(players[:30])

    page.goto(f"{reverse('club_night', args=[pool.slug])}?for={keizer.pk}")
    page.get_by_label("Find a name").fill("soren nai")
    expect(page.locator(".tick:visible")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("[name=ticked]:checked")).to_have_count(31)
    for button, ticked in ("Nobody", 0), ("Everyone", 36):
        press(page, button)
        expect(page.locator("[name=ticked]:checked")).to_have_count(ticked)


def test_ticks_follow_the_door_and_keep_the_organizers_own(pool, organizer, open_page):
    keizer = events.season(pool, "keizer", 4)
    kiosk = hall.device(pool, organizer)
    hall.at_the_door(kiosk, "Dee")
    page = open_page(organizer)
    page.goto(f"{reverse('club_night', args=[pool.slug])}?for={keizer.pk}")
    page.get_by_role("checkbox", name="Ann").check()

    build.member(pool, "Newcomer")
    for name, answer in ("Dee", "left"), ("Bob", "here"), ("Cyd", "here"), ("Newcomer", "here"):
        hall.at_the_door(kiosk, name, answer)
    page.evaluate("dispatchEvent(new Event('online'))")

    expect(page.locator(".tick label:has(:checked)")).to_have_text(["Ann", "Bob", "Cyd"])
    press(page, "Pair")
    expect(page.locator(".board")).to_have_count(2)
    assert hall.who_is_here(pool) == "Ann Bob Cyd Newcomer"


def test_a_night_of_24_in_which_the_organizer_only_presses_pair(
    pool, organizer, open_page, check_page, check_narrow
):
    pupils(pool, 24)
    kiosk = open_page(organizer, **TABLET)
    kiosk.goto(reverse("club_night", args=[pool.slug]))
    kiosk.get_by_role("link", name="Kiosk and TV").click()
    press(kiosk, "Open a kiosk")
    press(kiosk, "Use this device")
    expect(kiosk.get_by_role("heading", name="Tap your name")).to_be_visible()
    expect(kiosk.get_by_role("link")).to_have_count(0)
    # Back leads to none of the organizer's pages.
    kiosk.evaluate("history.go(-3)")
    kiosk.wait_for_timeout(1000)
    expect(kiosk.get_by_role("heading", name="Tap your name")).to_be_visible()

    for name in NAMES[:24]:
        press(kiosk, short(name))
        expect(kiosk.get_by_role("dialog")).to_contain_text(f"Are you {short(name)}?")
        press(kiosk, "Yes, I am here")
    undo, top = (kiosk.locator(part).bounding_box() for part in (".kiosk-done", ".kiosk-top"))
    assert undo["y"] + undo["height"] <= top["y"] + top["height"]
    expect(kiosk.locator(".kiosk-name[aria-pressed=true]:not(.waiting)")).to_have_count(24)
    check_page(kiosk)
    check_narrow(kiosk)

    phone, said = open_page(organizer, phone=True), []
    phone.goto(reverse("club_night", args=[pool.slug]))
    for number in (1, 2):
        press(phone, f"Pair game {number}")
        press(kiosk, "Give a result")
        expect(kiosk.locator(".kiosk-board:enabled")).to_have_count(12, timeout=15_000)
        sizes = [each.bounding_box() for each in kiosk.locator("button:visible").all()]
        assert min(min(size["width"], size["height"]) for size in sizes) >= 56
        give_result(kiosk, 1)
        press(kiosk, "Undo")
        expect(kiosk.locator(".kiosk-board:enabled")).to_have_count(12)
        said += [give_result(kiosk, board % 2) for board in range(12)]
        expect(phone.locator("#next-step")).to_contain_text("All results are in", timeout=15_000)
    check_page(kiosk)

    assert (winners(pool), ledger.verify(pool)) == (sorted(said), 0)
    assert not pool.taps.exclude(doubt="").exists()


def test_ten_taps_and_a_conflict_outlive_the_network_and_the_page(
    pool, organizer, open_page, check_page, in_the_hall
):
    night = club_night.open_night(pool, timezone.localdate())
    entries.change_players(night, pupils(pool, 22))
    club_night.pair_next_game(night, 1)
    kiosk = open_page(**TABLET)
    kiosk.goto(f"{in_the_hall}/room/?code={passes.code_of(passes.issue(pool, 'kiosk', organizer))}")
    press(kiosk, "Use this device")
    assert kiosk.evaluate("isSecureContext") is False

    tablet = kiosk.context
    tablet.set_offline(True)
    said = [give_result(kiosk) for _board in range(11)]
    expect(kiosk.locator(".kiosk-board.waiting")).to_have_count(11)
    expect(kiosk.get_by_text("Waiting to be sent: 11")).to_be_visible()
    check_page(kiosk)
    kiosk.close()
    last = chart_of(night).open_boards[-1]
    results.enter_result(last, "0-1")
    assert pool.games.count() == 1

    tablet.set_offline(False)
    # Two tabs, which both send all that they find.
    tabs = [tablet.new_page(), tablet.new_page()]
    for tab in tabs:
        tab.goto(f"{in_the_hall}/room/", wait_until="commit")
    expect(tabs[1].get_by_text("All results are in")).to_have_count(1, timeout=20_000)
    expect(tabs[1].locator(".waiting")).to_have_count(0)

    assert tabs[1].evaluate("localStorage.length") == 0
    assert winners(pool) == sorted([*said[:10], short(last.black.player.name)])
    assert pool.games.count() == 11
    page = open_page(organizer, phone=True)
    page.goto(night.get_absolute_url())
    page.get_by_role("link", name="Settle").click()
    expect(page.locator("form.panel")).to_contain_text("The board had changed")
    check_page(page)
    press(page, "Change to 1–0")
    assert winners(pool) == sorted(said)


def test_an_organizers_taps_outlive_the_page_and_the_round(pool, organizer, open_page):
    night = hall.night(pool, 4)
    page = open_page(organizer, phone=True)
    page.goto(night.get_absolute_url())
    phone = page.context
    phone.set_offline(True)
    for row in page.locator(".board").all():
        row.get_by_role("button", name="1–0").click()
        expect(row).to_contain_text("It waits on this device")
    page.close()
    events.record(chart_of(night).open_boards[0], "0-1", night.starts_on)
    club_night.pair_next_game(night, 2)

    phone.set_offline(False)
    (page := phone.new_page()).goto(night.get_absolute_url())

    expect(page.get_by_text("A result from the room has not been counted")).to_be_visible(
        timeout=15_000
    )
    page.wait_for_function("() => localStorage.length === 0")
    assert [game.result for game in pool.games.all()] == ["0-1", "1-0"]


def test_the_tv_turns_fills_the_screen_and_says_when_it_is_stale(pool, open_page, check_page):
    night = club_night.open_night(pool, timezone.localdate())
    entries.change_players(night, pupils(pool, 36))
    club_night.pair_next_game(night, 1)
    results.enter_result(chart_of(night).open_boards[0], "1-0")
    tv = open_page(viewport={"width": 1920, "height": 1080})
    tv.clock.install()
    tv.goto(reverse("tv", args=[pool.slug]))
    check_page(tv)

    seen = []
    for _turn in range(7):
        heading, bottom = tv.evaluate(
            """[document.querySelector(".shown .slide-head p").innerText,
                document.querySelector(".shown li:last-child").getBoundingClientRect().bottom]"""
        )
        seen.append(heading)
        assert 900 < bottom < 1080 or heading == "Ladder"
        tv.clock.fast_forward(10_000)
    scores = [f"Scores · {page} of 3" for page in (1, 2, 3)]
    assert seen == ["Game 1 · 1 of 2", "Game 1 · 2 of 2", *scores, "Ladder", "Game 1 · 1 of 2"]

    tv.reload()
    tv.context.set_offline(True)
    expect(stale := tv.get_by_text("No connection. This is how things stood")).to_be_hidden()
    for _try in range(5):
        tv.clock.fast_forward(11_000)
        tv.wait_for_timeout(100)
    expect(stale).to_be_visible()
    tv.context.set_offline(False)
    expect(stale).to_be_hidden(timeout=15_000)
