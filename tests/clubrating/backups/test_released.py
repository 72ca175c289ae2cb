"""What a released version stored opens whole.

Each folder in released/ has a data folder's database and a backup of it, both made by the commit
that it is named after, of tests.world.World and a few more pools. They are never made again.
"""

import gzip
import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from clubrating.backups import archive

pytestmark = pytest.mark.slow

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
UPGRADE = "from clubrating.management.commands.serve import Command; Command().prepare_database()"
# They only kept a form from counting twice.
DROPPED = {
    ("games_submission", "token"),
    ("games_submission", "digest"),
    ("members_report", "token"),
}
RATINGS = "SELECT pool_id, player_id, shown, games FROM games_standing ORDER BY 1, 2"
USE_IT = f"""
import json
from django.db import connection
from django.test import Client
from games.identity.merging import undo
from games.identity.models import Merge
from games.importing.models import Import
from games.importing.undoing import undo as undo_import
from players.viewer import Viewer
from tests.build import PASSWORD

with connection.cursor() as cursor:
    cursor.execute({RATINGS!r})
    print(json.dumps(cursor.fetchall()))
client = Client(SERVER_NAME="localhost")
assert client.post("/sign-in/", dict(username="ada", password=PASSWORD)).status_code == 302
for page in "", "log/", "reports/", "rules/", "seasons/1/", "tournaments/1/", "entered/1/":
    assert client.get("/pools/hedgerow/" + page).status_code == 200, page
for merge in Merge.objects.all():
    undo(merge)
undo_import(Import.objects.get(), Viewer.operator())
"""


def cells(backup):
    """{(table, id, column): value}"""
    found = {}
    with backup.open("rb") as file:
        for part in archive.read(file):
            if isinstance(part, archive.TableHeader):
                table = part
                continue
            for row in (dict(zip(table.columns, row, strict=True)) for row in part):
                found |= {(table.name, row["id"], key): plain(row[key]) for key in row}
    return found


def plain(value):
    """The two databases write JSON differently."""
    with suppress(TypeError, ValueError):
        return json.loads(value)
    return value


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("what", ["data folder", "backup"])
def test_it_opens_whole(new_site, tmp_path, release, what):
    database = gzip.decompress((release / "clubrating.sqlite3.gz").read_bytes())
    (tmp_path / "old.sqlite3").write_bytes(database)
    if what == "backup":
        site = new_site()
        site.run("restore", release / "club.backup")
    else:
        site = new_site(postgresql=False)
        site.folder.mkdir()
        (site.folder / "clubrating.sqlite3").write_bytes(database)
        site.python(UPGRADE)

    site.run("verify_ratings")
    site.run("backup", tmp_path / "now.backup")
    then, now = cells(release / "club.backup"), cells(tmp_path / "now.backup")
    kept = {key: value for key, value in then.items() if (key[0], key[2]) not in DROPPED}
    assert len(kept) > 2000
    assert {key: now.get(key, "lost") for key in kept} == kept

    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        assert json.loads(site.python(USE_IT)) == [list(row) for row in old.execute(RATINGS)]
    site.run("verify_ratings")
