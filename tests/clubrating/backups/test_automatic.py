import csv
import io
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from benchmarks.installation import Browser, Entry, installation
from clubrating.backups import archive, automatic, folder
from clubrating.serving import chores
from tests import build


def leave(day, occasion="daily", hour=3):
    folder.location().mkdir(exist_ok=True)
    path = folder.location() / f"{day}-{hour:02}0000-000000-{occasion}.backup"
    path.write_bytes(b"stand-in")
    return path


def elsewhere(change):
    """On another connection, as a request or a command would."""

    def run():
        change()
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_stat_force_next_flush()")
        connection.close()

    with ThreadPoolExecutor() as thread:
        thread.submit(run).result()


def newest():
    with folder.stored()[0].path.open("rb") as file:
        archive.check(file)
        return str(list(archive.read(file)))


@pytest.mark.slow
def test_one_is_made_each_day_once_there_is_a_pool(db):
    yesterday = leave(datetime.now(UTC).date() - timedelta(days=1))
    watch = automatic.Watch()
    watch.back_up_if_due()
    assert len(folder.stored()) == 1

    build.pool()
    watch.back_up_if_due()
    first = folder.stored()
    watch.back_up_if_due()

    assert folder.stored() == first
    assert first[1].path == yesterday
    with first[0].path.open("rb") as file:
        assert archive.check(file).made.date() == datetime.now(UTC).date()


@pytest.mark.django_db(transaction=True)
def test_changes_are_backed_up_once_they_go_quiet_or_within_the_hour(pool):
    connection.close()
    watch = automatic.Watch()
    watch.back_up_if_due()
    for name in "Ann", "Cat":
        elsewhere(lambda name=name: build.game(pool, name, "1-0", "Bob"))
        watch.back_up_if_due()
    assert "'Ann'" not in newest()

    for _ in range(3):
        watch.back_up_if_due()
    assert "'Cat'" in newest()
    assert [backup.occasion for backup in folder.stored()] == ["after-changes", "daily"]

    watch.saved_at -= timedelta(minutes=61)
    elsewhere(lambda: build.game(pool, "Dan", "1-0", "Bob"))
    watch.back_up_if_due()
    assert "'Dan'" in newest()


def test_what_a_killed_server_missed_is_backed_up_at_the_next_start(pool):
    automatic.Watch().back_up_if_due()
    build.game(pool, "Ann", "1-0", "Bob")

    restarted = automatic.Watch()
    restarted.back_up_if_due()
    restarted.back_up_if_due()

    assert "'Ann'" in newest()


@pytest.mark.django_db(transaction=True)
def test_a_failed_backup_is_logged_and_expired_sessions_still_go(pool, caplog, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    folder.location().write_text("in the way")
    for key, days in ("over", -1), ("open", 1):
        Session.objects.create(pk=key, expire_date=datetime.now(UTC) + timedelta(days=days))

    with chores.chores():
        for _ in range(3000):
            if not caplog.text:
                time.sleep(0.01)

    assert "An automatic backup failed" in caplog.text
    assert [session.pk for session in Session.objects.all()] == ["open"]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these to another process")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_game_entered_just_before_stopping_is_in_the_newest_backup(stop, new_site, request):
    number = signal.Signals[stop]
    # A server inherits the signals that are ignored here, as they are in a background job.
    request.addfinalizer(partial(signal.signal, number, signal.signal(number, signal.SIG_DFL)))
    with installation(os.environ.get("DATABASE_URL", "")) as laptop:
        server = laptop.serve()
        Browser(server).sign_in().enter(Entry("Ann", "Bob"))
        server.process.send_signal(number)
        server.process.communicate(timeout=60)
        assert server.process.returncode == 0

        successor = new_site()
        successor.run("restore", max((laptop.folder / "data" / "backups").glob("*.backup")))

    [game] = csv.DictReader(successor.run("export_games", "bench").splitlines())
    assert (game["white"], game["black"], game["result"]) == ("Ann", "Bob", "1-0")


def test_thinning_keeps_days_then_weeks_then_months():
    for days in range(800):
        leave(date(2025, 3, 19) - timedelta(days=days))
    tonight = [leave("2025-03-19", "after-changes", hour) for hour in range(10, 22)]
    upgrades = [leave(f"2020-01-{day:02}", "before-upgrade") for day in range(1, 13)]
    (own := folder.location() / "my-own.backup").write_text("mine")

    folder.thin_out()

    days = [f"{backup.made:%y-%m-%d}" for backup in folder.stored() if backup.occasion == "daily"]
    assert days == [
        *(f"25-03-{day}" for day in range(18, 12, -1)),
        *("25-03-09", "25-03-02", "25-02-28", "25-02-23", "25-01-31", "24-12-31", "24-11-30"),
        *("24-10-31", "24-09-30", "24-08-31", "24-07-31", "24-06-30", "24-05-31", "24-04-30"),
    ]
    assert [path.exists() for path in upgrades] == [False] * 2 + [True] * 10
    assert [path.exists() for path in tonight] == [False] * 2 + [True] * 10
    assert own.exists()


def test_an_admin_downloads_a_fresh_backup(as_admin, pool):
    build.game(pool, "Ann", "1-0", "Bob")

    response = as_admin.post("/club/backups/")

    assert "attachment" in response["Content-Disposition"]
    assert "no-store" in response["Cache-Control"]
    file = io.BytesIO(response.getvalue())
    archive.check(file)
    assert "'Ann'" in str(list(archive.read(file)))


def test_stored_backups_are_for_admins_alone(as_admin, as_organizer, as_visitor):
    address = f"/club/backups/{leave('2025-03-19').stem}/"

    page = as_admin.get("/club/backups/")

    assert address in page.text
    assert "19 Mar 2025, 03:00 Daily" in build.text(page)
    assert "more than two days old" in build.text(page)
    assert as_admin.get(address).getvalue() == b"stand-in"
    assert as_admin.get("/club/backups/secret_key/").status_code == 404
    assert as_organizer.get(address).status_code == 403
    assert as_organizer.post("/club/backups/").status_code == 403
    assert as_visitor.get(address).status_code == 302
