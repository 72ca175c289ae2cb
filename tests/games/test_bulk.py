"""A row inserted in bulk has every field that a saved one would."""

from itertools import count

import pytest
from django.core.management import call_command
from django.db import IntegrityError

from games import bulk
from games.models import Game
from tests import build
from tests.games.importing.files import sheet

COLUMNS = ("pool_id", "white_id", "black_id", "result", "played_on", "position")


@pytest.fixture
def saved(pool):
    return build.game(pool, "Ann", "1-0", "Bob")


def insert_like(game, columns=COLUMNS, times=1):
    bulk.insert(Game, columns, [tuple(getattr(game, column) for column in columns)] * times)


def with_default(monkeypatch, name, default):
    field = Game._meta.get_field(name)
    monkeypatch.setattr(field, "default", default)
    monkeypatch.setattr(field, "get_default", default if callable(default) else lambda: default)


def test_fields_left_out_get_what_saving_gives_them(saved):
    insert_like(saved)
    first, second = Game.objects.values()
    assert first | {"id": second["id"]} == second


def test_an_import_follows_the_models_defaults(pool, monkeypatch, tmp_path):
    with_default(monkeypatch, "version", 7)
    (file := tmp_path / "games.csv").write_text(sheet("4 Ann 1-0 Bob"))
    call_command("import_games", pool.slug, file)
    assert pool.games.get().version == 7


def test_a_callable_default_is_asked_for_each_row(saved, monkeypatch):
    with_default(monkeypatch, "version", count(5).__next__)
    insert_like(saved, times=2)
    assert list(Game.objects.values_list("version", flat=True)) == [1, 5, 6]


def test_a_field_with_no_default_cannot_be_left_out(saved):
    with pytest.raises(IntegrityError, match="position"):
        insert_like(saved, COLUMNS[:-1])
