"""Backups between real installations: other databases, other releases, and sudden ends."""

import json
import shutil

import pytest

from tests.clubrating.backups.conftest import ROOT

pytestmark = pytest.mark.slow

FILL = "from tests.clubrating.backups import club; club.fill()"
UPGRADE = "from clubrating.management.commands.serve import Command; Command().prepare_database()"
PLAY = (
    "from tests import build; from pools.models import Pool;"
    "build.game(Pool.objects.get(slug='ladder'), 'Cat', '1-0', 'Ann')"
)

# Two releases that stand for any: the earlier calls a player's note a remark, and the later
# rewrites the remarks and then renames their column.
EARLIER = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("players", {last!r})]
    operations = [migrations.RenameField("player", "note", "remark")]
"""
LATER = """
from django.db import migrations, models
def rewrite(apps, editor):
    apps.get_model("players", "Player").objects.update(remark=models.functions.Upper("name"))
    {ending}
class Migration(migrations.Migration):
    dependencies = [("players", "9001_earlier")]
    operations = [migrations.RunPython(rewrite), migrations.RenameField("player", "remark", "note")]
"""


def contents(site):
    code = (
        "import json; from tests.clubrating.backups import club; print(json.dumps(club.contents()))"
    )
    return json.loads(site.python(code))


def install(site, later=None):
    """Put the earlier release on the site, or the later, whose migration ends with this code."""
    package = site.folder / "release"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "players" / "migrations", package)
    last = max(package.glob("0*.py")).stem
    (package / "9001_earlier.py").write_text(EARLIER.format(last=last))
    if later:
        (package / "9002_later.py").write_text(LATER.format(ending=later))
    (site.folder / "release_settings.py").write_text(
        "from clubrating.settings import *\nMIGRATION_MODULES = {'players': 'release'}"
    )
    site.env |= {"PYTHONPATH": str(site.folder), "DJANGO_SETTINGS_MODULE": "release_settings"}


@pytest.fixture
def site(new_site):
    site = new_site()
    site.python(f"{UPGRADE}; {FILL}")
    return site


def test_from_sqlite_to_postgresql_and_back(new_site, tmp_path):
    server, laptop, successor = new_site(True), new_site(False), new_site(False)
    laptop.python(f"{UPGRADE}; {FILL}; from clubrating.demo import create_demo; create_demo()")
    original = contents(laptop)
    for label in "games.Standing", "games.LogEntry", "auth.User", "pools.Pool_organizers":
        assert original[label]

    laptop.run("backup", tmp_path / "out")
    server.run("restore", tmp_path / "out")
    assert contents(server) == original

    server.python(PLAY)
    server.run("backup", tmp_path / "back")
    successor.run("restore", tmp_path / "back")
    assert contents(successor) == contents(server) != original
    successor.python(PLAY)
    successor.run("verify_ratings")


def test_an_upgrade_is_backed_up_and_that_backup_restores_in_either_release(site):
    ratings = contents(site)["games.Standing"]
    assert site.backups() == []
    install(site)
    site.run("migrate")
    shutil.rmtree(site.folder / "backups")

    install(site, later="pass")
    for server in [site.start("shell", "--command", UPGRADE) for _ in range(2)]:
        _, errors = server.communicate()
        assert server.returncode == 0, errors
    [before] = site.backups()
    assert before.name.endswith("before-upgrade.backup")
    upgraded = contents(site)
    assert '"note": "ANN"' in str(upgraded["players.Player"])
    assert upgraded["games.Standing"] == ratings

    install(site)
    assert "newer version" in site.start("serve").communicate()[1]
    site.run("restore", before)

    install(site, later="pass")
    site.run("restore", before)
    assert contents(site) == upgraded


def test_an_upgrade_that_cannot_be_backed_up_does_not_happen(site):
    before = contents(site)
    install(site)
    (site.folder / "backups").write_text("in the way")

    server = site.start("serve")
    [line] = server.communicate()[1].splitlines()

    assert server.returncode == 1
    assert "Cannot first save a backup" in line
    assert contents(site) == before


def test_a_restore_killed_at_its_last_step_changes_nothing(site, tmp_path):
    site.run("backup", tmp_path / "early")
    site.python(PLAY)
    before = contents(site)
    code = (
        "import os; from games import ledger; ledger.rebuild = lambda pool: os._exit(9);"
        "from django.core.management import call_command;"
        f"call_command('restore', {str(tmp_path / 'early')!r})"
    )

    killed = site.start("shell", "--command", code)
    killed.communicate()

    assert killed.returncode == 9
    assert contents(site) == before


def test_an_upgrade_killed_halfway_changes_nothing(site):
    before = contents(site)
    install(site, later="import os; os._exit(9)")

    killed = site.start("shell", "--command", UPGRADE)
    killed.communicate()

    assert killed.returncode == 9
    assert contents(site) == before


def test_a_ruined_database_is_named_as_the_cause_and_is_not_overwritten(new_site, tmp_path):
    site = new_site(postgresql=False)
    site.run("migrate")
    site.run("backup", tmp_path / "good")
    (ruined := site.folder / "clubrating.sqlite3").write_text("ruined " * 1000)

    [line] = site.start("restore", tmp_path / "good").communicate()[1].splitlines()

    assert "The site's own database gave an error" in line
    assert ruined.read_text() == "ruined " * 1000
