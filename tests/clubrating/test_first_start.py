"""What `serve` prints and opens, and the set-up secret."""

import os
import re
import subprocess
import sys
from urllib.request import urlopen

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from benchmarks.installation import ROOT
from clubrating.models import Link
from clubrating.serving import desktop
from tests import build
from tests.clubrating.test_serving import free_port, until

SECRET = "$pawns dream/of the 8th rank é"


@pytest.fixture
def secret(db, settings):
    settings.SETUP_SECRET = SECRET


def give(client, secret):
    return client.post("/set-up/", {"password": secret})


def test_the_secret_leads_to_setting_up_and_then_does_nothing(secret, client):
    assert 'href="/set-up/"' in client.get("/").text
    link = give(client, SECRET).url
    assert give(client, SECRET).url == link
    account = {"username": "ada", "password1": build.PASSWORD, "password2": build.PASSWORD}
    page = client.get(link).text
    hidden = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page))
    client.post(link, hidden | account | {"name": "Riverside", "time_zone": "UTC"})
    assert User.objects.get().is_superuser

    client.logout()
    assert give(client, SECRET).url == "/"
    assert not Link.objects.exists()
    assert "/set-up/" not in client.get("/").text


@pytest.mark.parametrize("guess", ["", SECRET[:-1], SECRET + "x", "\0"])
def test_a_wrong_secret_is_refused_and_not_shown(secret, client, guess):
    page = give(client, guess).text
    assert "is-invalid" in page
    assert "pawns" not in page
    assert not Link.objects.exists()


@pytest.mark.parametrize("guess", ["", "anything"])
def test_with_no_secret_chosen_none_opens_the_site(db, client, guess):
    assert give(client, guess).url == "/"
    assert not Link.objects.exists()


def test_a_short_secret_is_refused_without_being_quoted(settings):
    settings.SETUP_SECRET = "riverside-chess-club"
    call_command("check", tags=["settings"])
    settings.SETUP_SECRET = "riversidechess-club"
    with pytest.raises(CommandError, match="at least 20 characters") as refusal:
        call_command("check", tags=["settings"])
    assert "riverside" not in str(refusal.value)


@pytest.mark.parametrize(
    ("system", "variable", "terminal", "opens"),
    [
        ("linux", "DISPLAY", True, True),
        ("linux", "WAYLAND_DISPLAY", True, True),
        ("win32", "", True, True),
        ("darwin", "", True, True),
        ("linux", "", True, False),
        ("linux", "DISPLAY", False, False),
        ("win32", "", False, False),
        ("darwin", "SSH_CONNECTION", True, False),
    ],
)
def test_only_a_desktop_opens_a_browser(monkeypatch, system, variable, terminal, opens):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(os, "environ", {variable: "set"})
        patch.setattr(sys.stdout, "isatty", lambda: terminal)
        assert desktop._is_watched() == opens


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it needs a pseudo-terminal")
def test_shared_on_a_network_it_opens_the_set_up_link_on_this_machine(tmp_path):
    port, opened, browser = free_port(), tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    variables = {
        "CLUBRATING_DATA_DIR": str(tmp_path / "data"),
        "PORT": str(port),
        "DISPLAY": ":99",
        "BROWSER": str(browser),
    }
    screen, terminal = os.openpty()
    line = [sys.executable, ROOT / "manage.py", "serve", "--host", "0.0.0.0"]
    with subprocess.Popen(line, env=variables, stdout=terminal) as server:
        os.close(terminal)
        try:
            printed = b""
            while b"Ctrl+C" not in printed:
                printed += os.read(screen, 100_000)
            until(lambda: opened.exists() and opened.read_text())
            link = opened.read_text().strip()
            assert link.startswith(f"http://127.0.0.1:{port}/welcome/")
            assert link.encode() in printed
            assert b"Kiosk and TV" in printed
            assert b"Set up your club" in urlopen(link).read()
        finally:
            server.terminate()
    os.close(screen)
