import gzip
import io
import logging
import threading
from contextlib import contextmanager
from zipfile import ZipFile

import asyncssh
import pytest
from django.urls import reverse

from clubrating.backups.saving import write_backup
from games.identity.anonymizing import anonymize
from players.viewer import Viewer
from publishing.static_copy.jobs import PublishingJob
from publishing.static_copy.models import Publication
from tests import build

from . import copies, servers

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
KEY = asyncssh.generate_private_key("ssh-ed25519")


@pytest.fixture
def root(tmp_path):
    (folder := tmp_path / "root").mkdir()
    return folder


@pytest.fixture
def web_space(as_admin, root, tmp_path, monkeypatch):
    """Starts a server and saves its details. Yields the passwords that it is sent."""

    @contextmanager
    def start(protocol, password=servers.PASSWORD, certified="127.0.0.1", trusted=True):
        identity = KEY if protocol == "sftp" else servers.certificate(tmp_path, certified)
        if protocol == "ftps" and trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(identity))
        with getattr(servers, protocol)(root, identity, passwords := []) as port:
            details = {"protocol": protocol, "host": "127.0.0.1", "port": port, "folder": "ratings"}
            details |= {"username": servers.USER, "server_password": password}
            details |= {"address": copies.ADDRESS, "action": "save"}
            assert as_admin.post(reverse("web_space"), details).status_code == 302
            if trusted:
                Publication.change(host_key=KEY.get_fingerprint())
            yield passwords

    return start


def press(client, action, page="publish", **fields):
    """What the Publish page says once the job has ended."""
    assert client.post(reverse(page), {"action": action, **fields}).status_code == 302
    for thread in threading.enumerate():
        if thread.name == "publishing":
            thread.join()
    return build.text(client.get(reverse("publish")))


@pytest.mark.parametrize("protocol", ["ftps", "sftp"])
def test_a_second_upload_leaves_no_trace_of_an_anonymized_name(
    protocol, played, web_space, root, as_organizer, tmp_path
):
    with web_space(protocol):
        assert "The published site is up to date" in press(as_organizer, "upload")
        site = root / "ratings"
        assert copies.files_with(site, "Oakeshott")
        strangers = ["minutes é.html", "pools/ladder/games/99.html"]
        for path in strangers:
            (site / path).write_text("Not ours")

        anonymize(build.player("Ann Oakeshott"), Viewer.operator())
        game = played.games.last()
        game.voided = True
        game.save()
        assert "become private" in build.text(as_organizer.get(reverse("about")))
        assert "1 old page was removed" in press(as_organizer, "upload")
        assert "0 files were sent" in press(as_organizer, "upload")

    assert copies.files_with(root, "Oakeshott") == []
    assert [(site / path).read_text() for path in strangers] == ["Not ours"] * 2
    copies.publish(tmp_path / "fresh")
    assert copies.differing(site, tmp_path / "fresh") == strangers


@pytest.mark.parametrize("protocol", ["ftps", "sftp"])
def test_a_strangers_front_page_stays(protocol, played, web_space, root, as_admin):
    (root / "ratings").mkdir()
    (root / "ratings/index.html").write_text("Our club")
    with web_space(protocol):
        assert "already has a file index.html" in press(as_admin, "upload")
    assert copies.contents(root) == {"ratings/index.html": b"Our club"}


@pytest.mark.parametrize("protocol", ["ftps", "sftp"])
def test_a_wrong_password_is_told_and_is_in_no_log_page_or_backup(
    protocol, web_space, as_admin, caplog
):
    caplog.set_level(logging.INFO)
    with web_space(protocol, password="hollyhock"):
        assert "refused the user name or the password" in press(as_admin, "upload")
    write_backup(backup := io.BytesIO())
    assert "hollyhock" not in caplog.text + as_admin.get(reverse("web_space")).text
    unpacked = gzip.decompress(backup.getvalue())
    assert b"secretary" in unpacked
    assert b"hollyhock" not in unpacked


@pytest.mark.parametrize("wrong", [{"trusted": False}, {"certified": "127.0.0.2"}])
def test_a_doubtful_certificate_gets_no_password(wrong, web_space, as_admin):
    with web_space("ftps", **wrong) as passwords:
        assert "certificate cannot be trusted" in press(as_admin, "upload")
    assert passwords == []


def test_a_host_key_is_shown_first_and_a_change_is_refused(web_space, as_admin):
    fingerprint = KEY.get_fingerprint()
    with web_space("sftp", trusted=False) as passwords:
        assert fingerprint in press(as_admin, "upload")
        assert passwords == []
        assert "up to date" in press(as_admin, "trust", "web_space", host_key=fingerprint)

        passwords.clear()
        Publication.change(host_key="SHA256:the-one-before")
        assert "key has changed" in press(as_admin, "upload")
        as_admin.post(reverse("web_space"), {"action": "trust", "host_key": fingerprint})
        assert "key has changed" in press(as_admin, "upload")
        assert passwords == []


def test_a_password_goes_only_to_the_account_that_it_was_given_for(web_space, as_admin):
    with web_space("sftp") as passwords:
        Publication.change(username="from a backup")
        assert "must first enter" in press(as_admin, "upload")
    assert passwords == []


def test_a_server_that_is_off_is_told(web_space, as_admin):
    with web_space("ftps"):
        pass
    assert "The upload stopped (Connection refused)" in press(as_admin, "upload")


def test_results_can_be_entered_while_it_shows_progress(
    played, web_space, as_organizer, monkeypatch
):
    halfway, go_on, listen = threading.Event(), threading.Event(), PublishingJob._listen

    def wait_halfway(job, stage, done, steps):
        listen(job, stage, done, steps)
        if stage == "drawing" and job.percent >= 50:
            halfway.set()
            go_on.wait(30)

    monkeypatch.setattr(PublishingJob, "_listen", wait_halfway)
    with web_space("sftp"):
        as_organizer.post(reverse("publish"), {"action": "upload"})
        assert halfway.wait(30)
        assert "Making the pages" in build.text(as_organizer.get(reverse("publish")))
        build.game(played, "Bob", "1-0", "Dot")
        assert PublishingJob.is_busy()
        go_on.set()
        PublishingJob.latest, job = None, PublishingJob.latest
        next(each for each in threading.enumerate() if each.name == "publishing").join()
    assert job.published
    assert "is behind" in build.text(as_organizer.get(reverse("publish")))


def test_the_zip_is_the_site_and_lapses_when_the_club_changes(played, as_admin, tmp_path):
    Publication.change(address=copies.ADDRESS)
    assert "The zip is ready" in press(as_admin, "zip")
    ZipFile(io.BytesIO(as_admin.get(reverse("published_zip")).content)).extractall(tmp_path / "zip")
    assert "Delete the old folder" in (tmp_path / "zip/READ-ME.txt").read_text()
    assert "up to date" in build.text(as_admin.get(reverse("publish")))
    copies.publish(tmp_path / "fresh")
    assert copies.differing(tmp_path / "zip/ratings", tmp_path / "fresh") == []

    ann = build.player("Ann Oakeshott")
    ann.private = True
    ann.save()
    assert "Make a new one" in build.text(as_admin.get(reverse("published_zip"), follow=True))
    press(as_admin, "zip")
    anonymize(ann, Viewer.operator())
    assert "The zip is ready" not in as_admin.get(reverse("publish")).text


def test_stopping_asks_first_while_a_private_name_is_out(played, as_admin):
    press(as_admin, "zip")
    as_admin.get(reverse("published_zip"))
    anonymize(build.player("Ann Oakeshott"), Viewer.operator())
    address = reverse("web_space")
    assert 'name="will_mend"' in as_admin.get(address).text

    as_admin.post(address, {"action": "forget"})
    assert Publication.objects.exists()
    as_admin.post(address, {"action": "forget", "will_mend": "on"})
    assert not Publication.objects.exists()


def settings_with(**changes):
    now = Publication.current()
    names = ("address", "protocol", "host", "port", "username", "folder")
    return {name: getattr(now, name) for name in names} | {"action": "save", **changes}


@pytest.mark.parametrize("protocol", ["ftps", "sftp"])
def test_moving_to_another_folder_empties_the_old_one(protocol, played, web_space, root, as_admin):
    with web_space(protocol):
        press(as_admin, "upload")
        (root / "ratings/minutes.html").write_text("Not ours")
        anonymize(build.player("Ann Oakeshott"), Viewer.operator())
        as_admin.post(reverse("web_space"), settings_with(folder="elo"))
        assert "become private" in build.text(as_admin.get(reverse("publish")))

        assert "The published site is up to date" in press(as_admin, "upload")

    assert not copies.files_with(root, "Oakeshott")
    assert [path.name for path in (root / "ratings").rglob("*.html")] == ["minutes.html"]
    assert (root / "elo/index.html").exists()


def test_moving_to_another_server_asks_about_the_old_site(played, web_space, as_admin):
    with web_space("ftps"):
        press(as_admin, "upload")
    moved = settings_with(host="localhost", server_password="another")
    assert "The old copy is deleted" in build.text(as_admin.post(reverse("web_space"), moved))
    assert Publication.current().host == "127.0.0.1"
    page = as_admin.post(reverse("web_space"), moved | {"old_site_is_gone": "on"}, follow=True)
    assert "The published site is behind" in build.text(page)
