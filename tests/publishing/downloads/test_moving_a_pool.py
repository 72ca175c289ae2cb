"""A pool's own files, imported into an empty pool with the same rules, give the same ratings."""

import csv
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction

from pools.systems import PRESETS
from tests import build
from tests.publishing.downloads.clubs import club

pytestmark = pytest.mark.django_db


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def ratings(slug):
    """Every column but the ids, which are each site's own."""
    return sorted(row[:-3] for row in csv.reader(run("export_ratings", slug).splitlines()))


def export(preset, folder, ending):
    club("old", preset, {})
    (folder / "players.csv").write_text(run("export_players", "old"), encoding="utf-8")
    run("export_games", "old", "--output", folder / f"games.{ending}")
    return ratings("old")


def import_again(preset, folder, ending):
    build.pool("new", preset)
    run("import_players", "new", folder / "players.csv")
    run("import_games", "new", folder / f"games.{ending}")
    return ratings("new")


@pytest.mark.parametrize(
    ("preset", "ending"),
    build.some_quick(
        [*((preset, "csv") for preset in PRESETS), ("uschess", "pgn"), ("club", "xlsx")],
        ("uschess", "pgn"),
    ),
)
def test_to_another_site(preset, ending, tmp_path):
    with transaction.atomic():
        before = export(preset, tmp_path, ending)
        transaction.set_rollback(True)
    build.player("Someone who takes the first id")
    assert import_again(preset, tmp_path, ending) == before


def test_within_one_site(tmp_path):
    before = export("club", tmp_path, "csv")
    assert import_again("club", tmp_path, "csv") == before
