from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def run(pool, tmp_path):
    """run(text, *flags) imports that file by the command, and gives what it printed."""

    def run(content, *flags, command="import_games", into=pool, err=None):
        path = tmp_path / "results.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        out = StringIO()
        call_command(command, into.slug, path, *flags, stdout=out, stderr=err or StringIO())
        return out.getvalue()

    return run


@pytest.fixture
def run_roster(run):
    return lambda content, **options: run(content, command="import_players", **options)
