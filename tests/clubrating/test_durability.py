"""The trials of benchmarks/durability.py in a quick form, against real server processes."""

import os

import pytest
from django.db import connection
from django.urls import reverse

from benchmarks import durability
from benchmarks.installation import installation
from benchmarks.writers import mixed_writers
from games import ledger
from tests import build

pytestmark = pytest.mark.slow


@pytest.fixture
def empty_site():
    if os.name == "nt":
        pytest.skip("the trials measure their processes in a way that Windows lacks")
    with installation(os.environ.get("DATABASE_URL", "")) as site:
        yield site


@pytest.fixture
def site(empty_site):
    return durability.with_history(empty_site, 100)


def test_eight_mixed_writers_lose_no_update(empty_site):
    assert int(mixed_writers(empty_site, writers=8, requests=2000).split()[0]) >= 2000


def test_a_crowd_on_two_servers_loses_nothing(site):
    report = durability.crowd(site, servers=2, organizers=6, visitors=6, rounds=2)
    assert report.startswith("12 games entered")


def test_a_killed_server_loses_nothing(site):
    assert durability.kill_during_entry(site, kills=2).startswith("2 kills")


def test_a_killed_command_leaves_all_or_nothing(site):
    assert durability.kill_during_commands(site, kills=3, games=2000).startswith("3 kills")


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_gives_a_clear_message(pool, as_organizer):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be told that its disk is full")
    night = build.night([(f"White {n}", "1-0", f"Black {n}") for n in range(100)])
    address = reverse("enter", args=[pool.slug])
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        # It takes a limit below the file's size to mean that size.
        cursor.execute("PRAGMA max_page_count = 1")
    refused = as_organizer.post(address, night)
    connection.close()
    assert (refused.status_code, "disk is full" in refused.text) == (503, True)
    assert not pool.games.exists()

    as_organizer.post(address, night)
    assert pool.games.count() == 100
    assert ledger.verify(pool) == 0
