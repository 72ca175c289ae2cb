import gzip
import io
import os
import threading
from unittest import mock

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from clubrating.backups import archive, database, folder, saving
from clubrating.models import Link
from games.models import Game
from players.models import Player
from pools.models import Pool
from tests import build
from tests.clubrating.backups import club

pytestmark = pytest.mark.django_db(transaction=True)


def command(*args):
    output = io.StringIO()
    call_command(*args, stdout=output)
    return output.getvalue()


@pytest.fixture
def backup(tmp_path):
    club.fill()
    command("backup", tmp_path / "club.backup")
    return tmp_path / "club.backup"


def play_on():
    build.game(Pool.objects.get(slug="ladder"), "Cat", "1-0", "Ann")
    return club.contents()


@pytest.mark.slow
def test_a_restore_brings_everything_back_and_can_itself_be_undone(backup):
    then, now = club.contents(), play_on()

    said = command("restore", backup)

    assert club.contents() == then != now
    [replaced] = folder.stored()
    assert str(replaced.path) in said
    command("restore", replaced.path)
    assert club.contents() == now


@pytest.mark.slow
def test_an_id_once_used_is_not_given_out_again(backup):
    gone = build.player("Gone")
    gone_id = gone.pk
    gone.delete()
    command("backup", backup)

    command("restore", backup)

    assert build.player("New").pk == gone_id + 1


@pytest.mark.slow
def test_no_way_in_is_saved_or_survives(backup, settings):
    ada = User.objects.get(username="ada")
    client, link = build.signed_in(ada), Link.issue(Link.Purpose.RESET, user=ada)
    client.post("/sign-in/", {"username": "a-guess", "password": "wrong"})
    command("backup", backup)
    saved = gzip.decompress(backup.read_bytes()).decode()
    secrets = [link.digest, client.session.session_key, settings.SECRET_KEY, "a-guess"]
    assert [secret for secret in secrets if secret in saved] == []
    assert client.get("/club/backups/").status_code == 200

    command("restore", backup)

    assert client.get("/club/backups/").status_code == 302
    assert not Link.objects.exists()
    assert User.objects.get(username="ada").check_password(build.PASSWORD)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_only_its_owner_can_read_it(backup):
    assert backup.stat().st_mode & 0o777 == 0o600


def repacked(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new))


def from_a_later_release(data):
    file, header = io.BytesIO(), archive.check(io.BytesIO(data))
    later = archive.Header(header.made, header.migrations | {("games", "9999_later")})
    archive.write(file, later, archive.read(io.BytesIO(data)))
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a clubrating backup"),
        (lambda data: b"white,black,result\n", "not a clubrating backup"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], "damaged"),
        (lambda data: gzip.compress(archive.SIGNATURE), "damaged"),
        (repacked(b'"Bob"', b'"Rob"'), "damaged"),
        (repacked(b'"format":1', b'"format":2'), "newer version"),
        (from_a_later_release, "newer version"),
    ],
)
def test_a_bad_file_changes_nothing(backup, spoil, cause):
    now = play_on()
    backup.write_bytes(spoil(backup.read_bytes()))

    with pytest.raises(CommandError, match=rf"^[^\n]*{cause}[^\n]* Nothing was changed\.$"):
        command("restore", backup)

    assert club.contents() == now
    assert folder.stored() == []


@pytest.mark.slow
def test_nothing_is_replaced_that_could_not_be_saved(backup):
    now = play_on()
    folder.location().write_text("in the way")

    with pytest.raises(CommandError, match="Cannot first save a backup"):
        command("restore", backup)

    assert club.contents() == now


@pytest.mark.slow
def test_a_full_disk_leaves_the_earlier_backup_whole(backup):
    earlier = backup.read_bytes()
    full = mock.patch("os.fsync", side_effect=OSError(28, "No space left on device"))
    play_on()

    with full, pytest.raises(CommandError, match="No space left"):
        command("backup", backup)

    assert backup.read_bytes() == earlier
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_overwrites_no_other_kind_of_file(tmp_path):
    (sheet := tmp_path / "games.csv").write_text("precious")

    with pytest.raises(CommandError, match="is not a backup"):
        command("backup", sheet)

    assert sheet.read_text() == "precious"


@pytest.mark.slow
def test_a_game_entered_during_a_backup_neither_waits_nor_is_half_in_it(backup):
    then, columns_of = club.contents(), database.columns_of

    def enter():
        play_on()
        connection.close()

    def interrupted(table):
        # Between the games and the players, so that half of the entry is there for the taking.
        if table == Player._meta.db_table and entering.ident is None:
            entering.start()
            entering.join(20)
            assert not entering.is_alive()
        return columns_of(table)

    entering = threading.Thread(target=enter)
    with mock.patch.object(database, "columns_of", interrupted):
        command("backup", backup)
    assert Game.objects.filter(white__name="Cat").exists()

    command("restore", backup)
    assert club.contents() == then


def test_every_model_is_saved_or_left_out_on_purpose():
    models = apps.get_models(include_auto_created=True)
    tables = {model._meta.db_table for model in models}
    assert set(database.own_tables()) == tables | {database.MIGRATIONS_TABLE}
    assert set(database.own_tables()) >= saving.LEFT_OUT
    referred_to = {
        field.related_model._meta.db_table
        for model in models
        for field in model._meta.fields
        if field.related_model and model._meta.db_table not in saving.LEFT_OUT
    }
    assert not referred_to & saving.LEFT_OUT


def test_every_migration_can_run_inside_a_restore():
    migrations = MigrationLoader(None).disk_migrations
    assert [key for key, migration in migrations.items() if not migration.atomic] == []
