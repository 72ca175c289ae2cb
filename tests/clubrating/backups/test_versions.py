"""Commands that meet a database of another release."""

import pytest

from tests.clubrating.backups.test_installations import contents, install

pytestmark = pytest.mark.slow


@pytest.fixture
def site(new_site):
    site = new_site()
    site.run("migrate")
    site.run("create_pool", "blitz")
    return site


def refusal(site, *command):
    process = site.start(*command)
    [line] = process.communicate()[1].splitlines()
    assert process.returncode == 1
    return line


def test_migrate_backs_up_first_and_only_when_it_has_work(site):
    site.run("migrate")
    install(site)
    assert "9001_earlier" in site.run("migrate", "--plan")
    assert "run the migrate command" in refusal(site, "export_ratings", "blitz")
    assert site.backups() == []

    assert "Applying players.9001_earlier" in site.run("migrate")

    [before] = site.backups()
    del site.env["PYTHONPATH"]
    site.env["DJANGO_SETTINGS_MODULE"] = "clubrating.settings"
    site.run("restore", before)
    assert "blitz" in str(contents(site)["pools.Pool"])


def test_migrate_does_nothing_if_it_cannot_back_up(site):
    install(site)
    (site.folder / "backups").write_text("in the way")

    assert "Cannot first save a backup" in refusal(site, "migrate")

    assert "[ ] 9001_earlier" in site.run("showmigrations", "players")


def test_every_command_refuses_a_newer_database(site, tmp_path):
    earlier = dict(site.env)
    install(site)
    site.run("migrate")
    site.env = earlier

    for command in (
        ["migrate"],
        ["create_pool", "rapid"],
        ["backup", tmp_path / "copy"],
        ["createsuperuser", "--noinput", "--username=ada", "--email=ada@example.org"],
    ):
        assert "newer version" in refusal(site, *command)
    assert "usage" in site.run("migrate", "--help")
