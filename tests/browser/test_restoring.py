"""A club moves to an empty site in the browser, and comes to no harm from a restore that fails."""

import gzip
import re
import socket
import subprocess
import sys

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from playwright.sync_api import expect

from tests import build
from tests.clubrating.backups.conftest import ROOT, Site
from tests.clubrating.backups.test_restore import from_a_later_release

# The real server, which dies without a word when the old tables are gone and the new ones filled.
DOOMED = """
import os, pathlib, sys, django
django.setup()
from django.core.management import call_command
from games import ledger
rebuild, fuse = ledger.rebuild, pathlib.Path(sys.argv[2])
ledger.rebuild = lambda pool: os._exit(9) if fuse.exists() else rebuild(pool)
call_command("serve", port=int(sys.argv[1]))
"""


@pytest.fixture
def serve(tmp_path):
    """Each call starts the same second site, and gives its process and the last address it told."""
    site, servers = Site(tmp_path / "second", ""), []
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def serve():
        command = [sys.executable, "-c", DOOMED, str(port), tmp_path / "fuse"]
        servers.append(
            subprocess.Popen(command, cwd=ROOT, env=site.env, text=True, stdout=subprocess.PIPE)
        )
        said = ""
        while "Ctrl+C" not in said and (line := servers[-1].stdout.readline()):
            said += line
        return servers[-1], re.findall(r"http://\S+", said)[-1]

    yield serve
    for server in servers:
        server.kill()
        server.communicate()


def upload(page, data):
    file = {"name": "club.backup", "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("Backup file").set_input_files(file)
    page.get_by_role("button", name="Look inside").click()


def download(page):
    page.goto("/club/status/")
    with page.expect_download() as sent:
        page.get_by_role("button", name="Download a backup").click()
    return sent.value.path().read_bytes()


def leaderboard(page, site=""):
    page.goto(f"{site}/pools/ladder/")
    return page.locator("tbody").inner_text()


def test_moving_a_club_and_failing_to_restore_it(open_page, check_page, pool, serve, tmp_path):
    ada = build.account("ada", admin=True)
    # A real site does not know the tests' quick hasher.
    ada.password = PBKDF2PasswordHasher().encode(build.PASSWORD, "salt", iterations=1)
    ada.save()
    old = open_page(ada)
    build.game(pool, "Ann", "1-0", "Bob")
    earlier = download(old)
    check_page(old)
    build.game(pool, "Cat", "1-0", "Ann")
    backup, standings = download(old), leaderboard(old)
    assert "Cat" in standings

    server, set_up = serve()
    site, page = set_up.partition("/welcome/")[0], open_page()
    page.goto(set_up)
    page.get_by_role("link", name="Start from a backup").click()
    upload(page, backup)
    expect(page.get_by_role("row", name="Games 2")).to_be_visible()
    page.get_by_role("button", name="Restore this backup").click()
    take_over = page.url
    check_page(page)
    page.get_by_role("link", name="Sign in as before").click()
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(build.PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("summary", has_text="ada")).to_be_visible()
    assert leaderboard(page, site) == standings
    assert page.goto(take_over).status == 410

    damaged = gzip.compress(gzip.decompress(earlier).replace(b'"Bob"', b'"Rob"'))
    for data, cause in (damaged, "is damaged"), (from_a_later_release(earlier), "newer version"):
        page.goto(f"{site}/club/restore/")
        upload(page, data)
        expect(page.get_by_text(cause)).to_be_visible()
        assert leaderboard(page, site) == standings

    page.goto(f"{site}/club/restore/")
    upload(page, earlier)
    check_page(page)
    (tmp_path / "fuse").touch()
    page.get_by_label("Your password").fill(build.PASSWORD)
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.keyboard.press("Enter")
    assert server.wait(20) == 9
    serve()
    page = page.context.new_page()
    assert leaderboard(page, site) == standings
    page.goto(f"{site}/club/status/")
    page.get_by_role("button", name="Check the ratings").click()
    expect(page.get_by_text("Every rating is what the games give")).to_be_visible()
