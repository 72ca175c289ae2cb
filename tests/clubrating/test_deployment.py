"""What an operator gets without asking for it."""

import gzip
import os
import re
import stat
import subprocess
import sys

import pytest
from django.db import OperationalError

from benchmarks.installation import ROOT
from pools.models import Club
from tests import build


@pytest.fixture
def command(tmp_path):
    def command(*arguments, **variables):
        own = {
            "CLUBRATING_DATA_DIR": str(tmp_path / "data"),
            "DJANGO_SETTINGS_MODULE": "clubrating.settings",
            "DATABASE_URL": "",
        }
        line = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(
            line, env=os.environ | own | variables, capture_output=True, text=True
        )

    return command


@pytest.mark.slow
def test_with_an_https_address_the_deployment_check_is_clean(command):
    strictly = ("check", "--deploy", "--fail-level", "WARNING")
    assert command(*strictly, CLUBRATING_URL="https://ratings.example.org").returncode == 0
    assert command(*strictly).returncode != 0


@pytest.mark.slow
def test_the_secret_key_is_made_once_and_kept_private(command, tmp_path):
    command("check")
    key = tmp_path / "data" / "secret_key"
    first = key.read_text()
    command("check")
    assert len(first) >= 50
    assert key.read_text() == first
    if os.name != "nt":
        assert {stat.S_IMODE(path.stat().st_mode) for path in key.parent.iterdir()} == {0o600}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({}, "run the migrate command"),
        ({"CLUBRATING_URL": "ratings.example.org"}, "CLUBRATING_URL must look like"),
        ({"DATABASE_URL": "mysql://club@127.0.0.1/club"}, "DATABASE_URL must look like"),
    ],
)
def test_a_command_that_cannot_start_says_why_in_one_line(command, variables, cause):
    failed = command("verify_ratings", **variables)
    assert failed.returncode != 0
    [line] = failed.stderr.splitlines()
    assert cause in line


def test_healthz_follows_the_database(as_visitor, monkeypatch):
    def fail():
        raise OperationalError

    assert as_visitor.get("/healthz").text == "ok\n"
    monkeypatch.setattr(Club, "current", fail)
    assert as_visitor.get("/healthz").status_code == 503


def test_a_page_and_its_assets_are_small_and_the_assets_cached(pool, as_visitor):
    def fetch(address):
        return as_visitor.get(address, headers={"Accept-Encoding": "gzip"})

    build.game(pool, "Ann", "1-0", "Bob")
    page = fetch(pool.get_absolute_url()).content
    addresses = set(re.findall(r'"(/static/[^"]+\?v=\w+)"', gzip.decompress(page).decode()))
    assets = [fetch(address) for address in addresses]
    assert len(assets) > 4
    assert all(asset["Cache-Control"] == "max-age=31536000, public" for asset in assets)
    assert len(page) + sum(len(asset.getvalue()) for asset in assets) < 150_000
