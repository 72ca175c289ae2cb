"""Chromium against the live site. Any script error or refused resource fails the test."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Locator, sync_playwright

from tests import build

PHONE = {"width": 390, "height": 844}
# The site's own refusals, a network that a test has cut, and a header that plain HTTP cannot use.
REFUSALS = "status of 4|Error Code 4|ERR_INTERNET_DISCONNECTED|htmx:(sendError|afterRequest)"
REFUSALS += "|Cross-Origin-Opener-Policy"


@pytest.fixture(scope="package", autouse=True)
def _allow_queries_beside_playwright():
    # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture(autouse=True)
def _wait_for_forms(monkeypatch):
    """Playwright waits for a form that is sent at once. Ours first look for the connection."""

    click = Locator.click

    def click_and_wait(locator, **options):
        click(locator, **options)
        locator.page.locator("form[aria-busy]").wait_for(state="detached")

    monkeypatch.setattr(Locator, "click", click_and_wait)


@pytest.fixture(scope="package")
def browser(_allow_queries_beside_playwright, django_db_setup):
    """Closed with this package, so that the loop is gone before any other test runs."""
    chromium = build.program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # To the browser this is a laptop on the hall's Wi-Fi, and so no secure context.
        in_the_hall = "--host-resolver-rules=MAP laptop.test 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[in_the_hall])


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """open_page(user=None, phone=False, **context_options) gives a page of its own session."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and not re.search(REFUSALS, message.text):
            errors.append(message.text)

    def open_page(user=None, phone=False, **options):
        viewport = {"viewport": PHONE} if phone else {}
        context = browser.new_context(base_url=live_server.url, **viewport, **options)
        context.set_default_timeout(20_000)
        contexts.append(context)
        if user:
            session = build.signed_in(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def check_page():
    """axe finds nothing, and nothing sticks out past the side of the screen."""

    def check_page(page):
        page.wait_for_load_state()
        found = Axe().run(page)
        assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"
        overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        assert overflow <= 0, f"{page.url} is {overflow}px too wide"

    return check_page


@pytest.fixture
def check_narrow():
    """On the narrowest phone nothing is cut off, with every menu open and everything unfolded."""
    script = Path(__file__).with_name("cut_off.js").read_text()

    def check_narrow(page):
        usual = page.viewport_size
        page.set_viewport_size({"width": 320, "height": 640})
        assert page.evaluate(script) == [], page.url
        page.set_viewport_size(usual)

    return check_narrow
