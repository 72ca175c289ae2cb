"""The database's files, and what the site says when they fail it."""

import errno
import shutil
import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace
from urllib.error import HTTPError

import psutil
import pytest
from django.db import OperationalError, connection
from django.test import Client

from benchmarks.installation import Browser, Entry, installation
from clubrating import data_folder
from clubrating.checks import bad_settings
from clubrating.views import home
from games.identity import anonymizing
from players.lock import writing
from players.models import Player

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite's own files")
committing = pytest.mark.django_db(transaction=True)


def another_connection():
    """As a command has."""
    options = {"timeout": 0, "isolation_level": None, "check_same_thread": False}
    return closing(sqlite3.connect(connection.file, **options))


def can_write():
    with another_connection() as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


def write_megabytes(count, word="filler"):
    with writing():
        return Player.objects.create(name="Ann", note=word * (count * 1_000_000 // len(word)))


@pytest.fixture
def checkpoints():
    """For each checkpoint asked for, whether another connection could write as it began."""
    seen = []

    def trace(sql):
        if "wal_checkpoint" in sql:
            seen.append(can_write())

    connection.ensure_connection()
    connection.connection.set_trace_callback(trace)
    yield seen
    connection.close()


@on_sqlite
@committing
def test_the_log_is_copied_only_while_writers_are_shut_out_and_stays_short(checkpoints):
    for _ in range(15):
        write_megabytes(1)
        assert connection.log.stat().st_size < 6_000_000
    by_size = len(checkpoints)
    assert anonymizing.wipe_free_space()

    assert 2 <= by_size < len(checkpoints)
    assert not any(checkpoints)
    assert can_write()


@on_sqlite
@committing
def test_nothing_is_copied_while_someone_else_is_writing(checkpoints):
    with another_connection() as other:
        # Takes the lock in the instant after this connection's commit.
        second_connection = connection._second_connection

        def overtaken(wait):
            other.execute("BEGIN IMMEDIATE")
            return second_connection(wait)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(connection, "_second_connection", overtaken)
            write_megabytes(6, "unmoved")
        assert other.in_transaction

    assert checkpoints == []
    assert b"unmoved" not in connection.file.read_bytes()
    write_megabytes(0)
    assert b"unmoved" in connection.file.read_bytes()


@on_sqlite
@committing
def test_wiping_waits_for_a_reader_and_shuts_out_no_writer_meanwhile(monkeypatch):
    write_megabytes(1, "Zebulon").delete()
    with another_connection() as reader:
        reader.executescript("BEGIN; SELECT * FROM players_player")
        with monkeypatch.context() as patch:
            patch.setattr(anonymizing, "SECONDS_TO_WAIT_FOR_READERS", 0.1)
            assert not anonymizing.wipe_free_space()

        def write_then_finish():
            with closing(sqlite3.connect(connection.file, timeout=30)) as writer, writer:
                writer.execute("UPDATE pools_club SET name = 'Meanwhile'")
            reader.rollback()

        (meanwhile := threading.Timer(0.3, write_then_finish)).start()
        assert anonymizing.wipe_free_space()
        meanwhile.join()
        assert b"Zebulon" not in connection.file.read_bytes() + connection.log.read_bytes()


@on_sqlite
def test_a_commit_is_flushed_through_the_drives_cache(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.slow
@on_sqlite
@pytest.mark.parametrize("lost", ["", "clubrating.sqlite3"], ids=["the folder", "the file"])
def test_nothing_is_called_saved_once_the_database_has_gone(lost):
    with installation() as site:
        organizer = Browser(site.serve()).sign_in()
        for n in range(10):
            organizer.enter(Entry(f"White {n}", f"Black {n}"))
        path = site.folder / "data" / lost
        shutil.move(path, site.folder / "elsewhere")

        for _ in range(10):
            with pytest.raises(HTTPError, match="503"):
                organizer.enter(Entry("Ann", "Bob"))
            with pytest.raises(HTTPError, match="503"):
                organizer.fetch("/healthz")

        shutil.move(site.folder / "elsewhere", path)
        organizer.enter(Entry("Cat", "Dan"))
        assert len(site.games()) == 11


@on_sqlite
@committing
def test_a_change_under_way_when_the_database_goes_is_not_committed(tmp_path):
    def change():
        with writing():
            Player.objects.create(name="Ann")
            connection.file.rename(tmp_path / "elsewhere")

    with pytest.raises(OperationalError, match="deleted, moved or replaced"):
        change()
    (tmp_path / "elsewhere").rename(connection.file)
    assert not Player.objects.exists()


@committing
def test_healthz_fails_on_a_read_only_database(as_visitor, monkeypatch):
    assert as_visitor.get("/healthz").status_code == 200
    if connection.vendor == "sqlite":
        # What SQLite does with a file that it may not write to. Permissions do not stop root.
        connect = sqlite3.connect
        read_only = f"{connection.file.as_uri()}?mode=ro"
        monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(read_only, uri=True))
    else:
        connection.cursor().execute("SET default_transaction_read_only = on")
    response = as_visitor.get("/healthz")
    connection.close()
    assert response.status_code == 503


@on_sqlite
@committing
def test_healthz_does_not_wait_for_a_writer(as_visitor):
    as_visitor.get("/")
    with another_connection() as other:
        other.execute("BEGIN IMMEDIATE")
        assert as_visitor.get("/healthz").text == "ok\n"


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), 503, "disk is full"),
        (OSError(errno.EROFS, "Read-only file system"), 503, "cannot be reached"),
        (FileNotFoundError(errno.ENOENT, "No such file", "/a/template"), 500, "went wrong"),
        (ConnectionResetError(errno.ECONNRESET, "Reset"), 500, "went wrong"),
    ],
)
def test_only_a_storage_fault_is_called_one(db, monkeypatch, error, status, words):
    def fail(*args):
        raise error

    monkeypatch.setattr(home, "render", fail)
    response = Client(raise_request_exception=False).get("/about/")
    assert (response.status_code, words in response.text) == (status, True)


@pytest.mark.parametrize("left", ["", "\n", "\0" * 67])
def test_an_empty_secret_key_is_made_anew(tmp_path, left):
    (tmp_path / "secret_key").write_text(left)
    key = data_folder.secret_key(tmp_path)
    assert len(set(key)) > 20
    assert data_folder.secret_key(tmp_path) == key


def test_sqlite_is_refused_on_a_network_folder(tmp_path, monkeypatch, settings):
    mounts = {"/": "ext4", tmp_path: "nfs4", tmp_path / "disk": "ext4"}
    listed = [SimpleNamespace(mountpoint=path, fstype=kind) for path, kind in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    (tmp_path / "disk").mkdir()

    settings.DATA_DIR = tmp_path / "disk"
    assert not bad_settings()
    settings.DATA_DIR = tmp_path / "club"
    refused = ["clubrating.network"] if connection.vendor == "sqlite" else []
    assert [fault.id for fault in bad_settings()] == refused
