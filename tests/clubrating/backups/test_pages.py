"""Restoring in the browser, and the status page."""

import gzip
import io
import threading
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from clubrating.backups import archive, database, folder, uploads
from clubrating.models import Link
from games.identity.anonymizing import anonymize
from games.models import Game, Standing
from players.viewer import Viewer
from pools.models import Club
from tests import build
from tests.clubrating.backups import club

SENT = {"password": build.PASSWORD, "ticket": "one opening"}


def upload(client, data, address="/club/restore/"):
    return client.post(address, {"file": SimpleUploadedFile("club.backup", data)}, follow=True)


@pytest.fixture
def backup(pool):
    build.game(pool, "Ann", "1-0", "Bob")
    return folder.take(folder.Occasion.DAILY)


def test_an_upload_is_shown_beside_the_club(backup, as_admin):
    page = upload(as_admin, backup.read_bytes())

    assert page.context["held"].games == 1
    assert [each.admins for each in page.context["columns"]] == [[], ["ada"]]
    assert "You are not an admin in this backup" in page.text
    assert [each.path for each in folder.own()] == [backup]


def test_an_upload_is_listed_and_dated_by_its_own_clubs_clock(pool, as_admin):
    Club.objects.update_or_create({"time_zone": "Asia/Tokyo"})
    noon = timezone.now().replace(hour=12, minute=0)
    with mock.patch.object(timezone, "now", return_value=noon):
        data = folder.take(folder.Occasion.DAILY).read_bytes()
    Club.objects.update(time_zone="UTC")
    assert ", 21:00." in upload(as_admin, data).text
    assert "-uploaded.backup" in as_admin.get("/club/backups/").text


def test_uploads_do_not_pile_up(backup, as_admin):
    for _time in range(4):
        upload(as_admin, backup.read_bytes())
    assert len(folder.stored()) == 1 + 3
    with mock.patch.object(timezone, "now", return_value=timezone.now() + timedelta(hours=25)):
        folder.thin_out()
    assert len(folder.stored()) == 1


@pytest.mark.parametrize(
    "limit", ["MAX_BYTES", "MAX_UNPACKED_BYTES", "MAX_LINE_BYTES", "MAX_LINES"]
)
def test_an_upload_past_a_limit_is_refused(as_admin, monkeypatch, limit):
    monkeypatch.setattr(uploads, limit, 50)
    page = upload(as_admin, gzip.compress(archive.SIGNATURE + bytes(range(256)) * 60))
    assert "over the limit" in page.context["form"].errors["file"][0]
    assert folder.stored() == []


def test_a_wrong_password_restores_nothing_and_counts_as_a_guess(backup, as_admin):
    address = f"/club/restore/{backup.stem}/"
    assert "That is not your password" in as_admin.post(address, {"password": "no"}).text
    for _guess in range(4):
        as_admin.post(address, {"password": "no"})
    assert as_admin.post(address, SENT).status_code == 429
    assert User.objects.filter(username="ada").exists()


@pytest.mark.slow
def test_two_clicks_restore_once_and_the_link_undoes_it_once(transactional_db, backup, pool):
    ada = build.account("ada", admin=True)
    build.game(pool, "Cat", "1-0", "Ann")
    first, second = build.signed_in(ada), Client()
    second.cookies["sessionid"] = first.cookies["sessionid"].value
    before, led_to = club.contents(), []
    both_have_come, sole_use = threading.Barrier(2, timeout=20), database.sole_use

    def together():
        both_have_come.wait()
        return sole_use()

    def click(client):
        led_to.append(client.post(f"/club/restore/{backup.stem}/", SENT).url)
        connection.close()

    with mock.patch.object(database, "sole_use", together):
        (other := threading.Thread(target=click, args=[second])).start()
        click(first)
        other.join()
    click(Client())

    [link] = set(led_to)
    assert len(led_to) == 3
    assert (Game.objects.count(), User.objects.count(), len(folder.stored())) == (1, 0, 2)
    assert "The backup is restored" in Client().post(link).text
    with mock.patch.object(timezone, "now", return_value=timezone.now() + timedelta(hours=25)):
        assert Client().post(f"{link}undo/").status_code == 410
    assert "The restore is undone" in Client().post(f"{link}undo/", follow=True).text
    assert club.contents() == before
    assert Client().post(f"{link}undo/").status_code == 410


@pytest.mark.slow
def test_a_whole_file_of_wrong_rows_changes_nothing(transactional_db, backup, as_admin):
    original, spoilt = io.BytesIO(backup.read_bytes()), io.BytesIO()
    archive.write(spoilt, archive.check(original), [*archive.read(original), [[None]]])
    before = club.contents()

    page = as_admin.post(upload(as_admin, spoilt.getvalue()).request["PATH_INFO"], SENT)

    assert "damaged" in page.text
    assert "Nothing was changed" in page.text
    assert club.contents() == before


@pytest.mark.slow
def test_a_successor_who_knows_no_password_gets_in(transactional_db, pool):
    build.account("ada", admin=True)
    data = folder.take(folder.Occasion.DAILY).read_bytes()
    User.objects.all().delete()
    client, set_up = Client(), Link.issue(Link.Purpose.SET_UP).path

    link = client.post(upload(client, data, f"{set_up}backup/").request["PATH_INFO"]).url

    assert client.get(f"{set_up}backup/").status_code == 410
    assert client.get(f"{link}undo/").status_code == 410
    client.post(link, {"username": "sue", "password1": build.PASSWORD, "password2": build.PASSWORD})
    assert "ada" in client.get("/club/accounts/").text
    assert Client().get(link).status_code == 410


def test_earlier_backups_give_way_to_one_without_an_anonymized_name(backup, pool, as_admin):
    anonymize(build.player("Ann"), Viewer(User.objects.get(username="ada")))
    upload(as_admin, backup.read_bytes())
    (someones_own := backup.with_name("mine.backup")).touch()
    undo = Link.issue(Link.Purpose.UNDO).path
    as_admin.post("/club/delete-backups/", {"password": "no"})
    assert len(folder.backups_holding(["Ann"])) == 2

    for _click in range(2):
        page = as_admin.post("/club/delete-backups/", SENT, follow=True)
        assert "The earlier backups are deleted" in page.text

    assert folder.backups_holding(["Ann"]) == []
    assert len(folder.backups_holding(["Bob"])) == 1
    assert someones_own.exists()
    assert Client().get(f"{undo}undo/").status_code == 410


def test_no_backup_is_deleted_unless_a_new_one_is_saved(backup, as_admin):
    with mock.patch.object(folder, "save_backup", side_effect=OSError("No space left")):
        assert "No space left" in as_admin.post("/club/delete-backups/", SENT).text
    assert [each.path for each in folder.stored()] == [backup]


def test_ratings_are_checked_and_rebuilt(backup, as_admin):
    assert "Every rating is what the games give" in as_admin.post("/club/status/").text
    right = sorted(Standing.objects.values_list("rating", flat=True))
    Standing.objects.update(rating=9)

    assert "what the games give, in: Ladder" in as_admin.post("/club/status/").text
    assert set(Standing.objects.values_list("rating", flat=True)) == {9}
    assert "mended in: Ladder" in as_admin.post("/club/status/", {"rebuild": ""}).text
    assert sorted(Standing.objects.values_list("rating", flat=True)) == right


def test_the_status_page_knows_the_newest_copy(backup, as_admin):
    assert "No backup has been downloaded" in as_admin.get("/club/status/").text
    asked = timezone.now()
    list(as_admin.post("/club/backups/"))
    list(as_admin.get(f"/club/backups/{backup.stem}/"))

    status = as_admin.get("/club/status/").context

    assert status["copied"] > asked > status["backup"].made
    assert (status["copy_overdue"], status["backup_overdue"]) == (False, False)


def test_a_failed_check_says_what_to_do(as_admin, settings):
    settings.PUBLIC_URL = "ratings.example.org"
    with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=1000)):
        page = as_admin.get("/club/status/").text
    assert "Give the address that visitors type" in page
    assert "Make room on it" in page


def test_a_phone_on_the_halls_wifi_cannot_replace_the_club(db):
    address = f"{Link.issue(Link.Purpose.SET_UP).path}backup/"
    assert "Backup file" in Client().get(address).text
    assert "Backup file" not in Client(REMOTE_ADDR="192.0.2.77").get(address).text
