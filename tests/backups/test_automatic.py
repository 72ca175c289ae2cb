import io
from datetime import UTC, date, datetime, timedelta

from clubrating.backups import archive, daily, folder
from tests import build


def leave(day, occasion="daily", hour=3):
    folder.location().mkdir(exist_ok=True)
    path = folder.location() / f"{day}-{hour:02}0000-000000-{occasion}.backup"
    path.write_bytes(b"stand-in")
    return path


def test_one_is_made_each_day_once_there_is_a_pool(db):
    yesterday = leave(datetime.now(UTC).date() - timedelta(days=1))
    daily.back_up_if_due()
    assert len(folder.stored()) == 1

    build.pool()
    daily.back_up_if_due()
    first = folder.stored()
    daily.back_up_if_due()

    assert folder.stored() == first
    assert first[1].path == yesterday
    with first[0].path.open("rb") as file:
        assert archive.check(file).made.date() == datetime.now(UTC).date()


def test_a_failure_is_logged_and_goes_no_further(pool, caplog):
    folder.location().write_text("in the way")

    daily.back_up_if_due()

    assert "The daily backup failed" in caplog.text


def test_thinning_keeps_days_then_weeks_then_months():
    for days in range(800):
        leave(date(2025, 3, 19) - timedelta(days=days))
    leave("2025-03-19", hour=2)
    upgrades = [leave(f"2020-01-{day:02}", "before-upgrade") for day in range(1, 13)]
    (own := folder.location() / "my-own.backup").write_text("mine")

    folder.thin_out()

    days = [f"{backup.made:%y-%m-%d}" for backup in folder.stored() if backup.occasion == "daily"]
    assert days == [
        *(f"25-03-{day}" for day in range(19, 12, -1)),
        *("25-03-09", "25-03-02", "25-02-28", "25-02-23", "25-01-31", "24-12-31", "24-11-30"),
        *("24-10-31", "24-09-30", "24-08-31", "24-07-31", "24-06-30", "24-05-31", "24-04-30"),
    ]
    assert [path.exists() for path in upgrades] == [False] * 2 + [True] * 10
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
