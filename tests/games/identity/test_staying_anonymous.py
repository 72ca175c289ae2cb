"""An anonymized name is in no row and no byte, and nothing brings it back unasked."""

import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from clubrating.backups import folder
from games.identity.anonymizing import anonymize
from players.models import Player
from players.viewer import Viewer
from tests import build
from tests.games.identity import dump
from tests.games.importing import files
from tests.sweeps.forms.browsing import pressing

GRETA = "Greta Lindquist"
SHEET = f"date,white,black,result\n2025-03-04,{GRETA},Ann,1-0\n"
LIST = f"name,rating,birth year,FIDE id\n{GRETA},1500,1990,1234567\nAnn,1400,,\n"
TRF = files.trf(("Lindquist, Greta", 1234567, 1990, "0000 - H"), ("Ann", 7654321, 1980, "0000 - U"))
SEARCH = """import sys
sys.exit(any(b"lindquist" in open(name, "rb").read().lower() for name in sys.argv[1:]))"""
AGAIN = {
    "the members list": ("players", LIST, LIST),
    "a TRF": ("games", TRF, TRF),
    "a changed row": (
        "games",
        SHEET,
        SHEET.replace("2025-03-04", "2025-05-06").replace("1-0", "0-1"),
    ),
}


def run(pool, kind, text, tmp_path):
    (tmp_path / "file").write_text(text)
    call_command(f"import_{kind}", pool.slug, tmp_path / "file", stdout=StringIO())


def tables_with(word):
    return [table for table, rows in dump.every_table().items() if word in rows]


def by_the_page(client, pool, player):
    page = client.get(reverse("anonymize_player", args=[pool.slug, player.pk]))
    address, form = pressing(page, "anonymize_player")
    return build.text(page), build.text(client.post(address, form | {"sure": "on"}, follow=True))


@pytest.mark.parametrize("in_browser", [False, True])
@pytest.mark.parametrize(("kind", "first", "second"), AGAIN.values(), ids=AGAIN)
def test_importing_again(pool, as_organizer, tmp_path, kind, first, second, in_browser):
    run(pool, kind, first, tmp_path)
    anonymize(Player.objects.get(name__contains="Greta"), Viewer.operator())

    if in_browser:
        page = files.upload(as_organizer, pool, second, kind)
        assert "A player of this name was anonymized" in build.text(page)
        files.confirm(files.send(page))
    else:
        run(pool, kind, second, tmp_path)

    assert tables_with("lindquist") == tables_with("1234567") == []
    assert Player.objects.count() == 2


@pytest.mark.parametrize("name", [GRETA, "Greta M. Lindquist (guest)"])
def test_a_namesake_who_joins_later_starts_private(pool, as_organizer, name):
    anonymize(build.member(pool, GRETA), Viewer.operator())
    as_organizer.post(reverse("roster", args=[pool.slug]), {"player": name})
    assert Player.objects.get(name=name).is_private


@pytest.mark.parametrize("name", [GRETA, "Greta Maria Lindquist", "Lindquist, Greta Maria"])
def test_surname_first_in_a_reason(pool, name):
    game = build.game(pool, name, "1-0", "Ann")
    game.result, game.change_reason = "0-1", "Lindquist, Greta rang"
    game.save()
    anonymize(game.white, Viewer.operator())
    assert tables_with("lindquist") == []


def test_an_organizer_leaves_no_name_behind_in_another_pool(pool, as_organizer, as_admin):
    greta = build.member(pool, GRETA)
    build.pool("other").events.create(name="Lindquist, Greta: memorial")
    assert "so it takes an admin" in by_the_page(as_organizer, pool, greta)[1]
    by_the_page(as_admin, pool, greta)
    assert tables_with("lindquist") == []


def test_tom_white_is_not_the_white_side(pool, as_admin):
    game = build.game(pool, "Tom White", "1-0", "Ann")
    game.result, game.change_reason = "0-1", "White lost on time"
    game.save()
    by_the_page(as_admin, pool, game.white)
    pool.refresh_from_db()
    assert (pool.first_side, game.log.first().reason) == ("White", "White lost on time")

    anonymize(build.member(pool, "Jo Black"), Viewer.operator(), ["black"])
    assert "Black" in Client().get(reverse("games", args=[pool.slug])).text


def test_no_byte_of_the_files_and_which_backups(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    pool = build.pool()
    client = build.signed_in(build.account("olive", organizes=[pool]))
    folder.take(folder.Occasion.DAILY)
    if connection.vendor == "sqlite":
        # As SQLite is built for Windows and macOS.
        connection.cursor().execute("PRAGMA secure_delete = OFF")
    files.confirm(files.upload(client, pool, SHEET + "2025-03-05,Ann,Bob,1-0\n" * 300))
    client.post(reverse("roster", args=[pool.slug]), {"player": GRETA, "ticket": 1})
    folder.take(folder.Occasion.DAILY)

    for page in by_the_page(client, pool, Player.objects.get(name=GRETA)):
        assert "own backups holds the name" in page

    assert tables_with("lindquist") == []
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        # From another process: closing the file in this one would drop SQLite's locks.
        found = subprocess.run(
            [sys.executable, "-c", SEARCH, *database.parent.glob(f"{database.name}*")], check=False
        )
        assert found.returncode == 0
